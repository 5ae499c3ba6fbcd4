#include "app/session/confirmer.h"

#include "app/session/setup_edits.h"
#include "model/api/game.h"
#include "model/files/workspace/workspace_file.h"
#include "model/lab/surveys/bot_comparison.h"

namespace soundcheck {
namespace {

constexpr std::size_t mostAnswersKept = 100;

} // namespace

Confirmer::Confirmer(Document& document, Results& results, JobBoard& board, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_results(results),
      m_job(board, tr("Confirming with bots"))
{
    connect(&document, &Document::resumed, this, &Confirmer::resume);
    connect(&results, &Results::outdated, this, &Confirmer::followEdit);
    connect(&results, &Results::reworded, this, [this] {
        takeNames();
        emit changed();
    });
    connect(&document, &Document::aboutToBeReplaced, this, [this] { m_answers.clear(); });
    connect(&results, &Results::comparisonChanged, this, &Confirmer::launch);
    connect(&m_job, &Job::failed, this, &Confirmer::halt);
    connect(&m_job, &Job::stopped, this, &Confirmer::stop);
    connect(&board, &JobBoard::changed, this, [this] {
        if (isRunning()) {
            emit changed();
        }
    });
}

bool Confirmer::isPossible() const
{
    const Setup& setup = m_document.setup();
    return whyNotConfirmable(m_document.model().describe(), setup.scenario, setup.presets.size())
        .empty();
}

QString Confirmer::status() const
{
    if (m_waiting) {
        return tr("They start when the verdict is final.");
    }
    return isRunning() ? m_job.progressText() : m_standstill;
}

void Confirmer::start(std::optional<int> seeds)
{
    if (!isPossible()) {
        return;
    }
    if (!m_results.standstill().isEmpty()) {
        m_results.rerun();
    }
    m_seeds = seeds ? seeds : m_seeds;
    m_wanted = true;
    m_waiting = true;
    m_standstill.clear();
    launch();
    emit changed();
}

/// The saved runs go into the cache, so the same question is answered at once.
void Confirmer::resume(const Workspace& workspace)
{
    const ComparisonPtr& saved = workspace.botResults;
    if (!saved || !isPossible()) {
        return;
    }
    m_botResults = saved;
    m_seeds = saved->seedCount();
    m_results.remember(*saved);
    if (resultsAreStale(*saved) || !m_results.standstill().isEmpty()) {
        m_wanted = true;
        halt(tr("Their saved answer is from another revision of the models."));
    } else {
        start();
    }
}

void Confirmer::launch()
{
    if (!m_waiting || !m_results.isFinal()) {
        return;
    }
    m_waiting = false;
    m_job.start(
        [this, quick = m_results.comparison(), seeds = m_seeds](const JobLink& link) {
            const auto post = [&](const Confirmation& estimate) {
                link.post([this, estimate] { accept(estimate); });
            };
            const ConfirmationRequest request{m_document.game().authority, seeds, post};
            Confirmation confirmation = confirm(link.lab, *quick, request);
            ComparisonPtr runs;
            if (confirmation.seeds > 0) {
                // They have just been played, so they come from the cache.
                runs = std::make_shared<const Comparison>(
                    compare(link.lab, botComparison(*quick, request)));
            }
            return std::pair(std::move(confirmation), std::move(runs));
        },
        [this](std::pair<Confirmation, ComparisonPtr> answer) {
            finish(std::move(answer.first), std::move(answer.second));
        });
}

void Confirmer::finish(Confirmation confirmation, ComparisonPtr botResults)
{
    const bool isNews = botResults && (!m_botResults || resultsAreStale(*m_botResults) ||
                                       m_botResults->seedCount() != botResults->seedCount());
    m_botResults = std::move(botResults);
    forgetAnswer();
    if (m_answers.size() == mostAnswersKept) {
        m_answers.erase(m_answers.begin());
    }
    m_answers.push_back({m_document.setup(), m_botResults});
    accept(std::move(confirmation));
    if (isNews) {
        emit answered();
    }
}

void Confirmer::accept(Confirmation confirmation)
{
    // More seeds begin with those that were played before, and an answer on fewer is no news.
    if (confirmation.final || !m_confirmation || confirmation.seeds >= m_confirmation->seeds) {
        m_confirmation = std::move(confirmation);
        takeNames();
    }
    emit changed();
}

void Confirmer::takeNames()
{
    if (!m_confirmation) {
        return;
    }
    const std::vector<Preset>& presets = m_document.setup().presets;
    for (ConfirmedPreset& confirmed : m_confirmation->presets) {
        confirmed.name = std::ranges::find(presets, confirmed.colour, &Preset::colour)->name;
    }
}

void Confirmer::stop()
{
    m_job.cancel();
    halt(tr("Stopped."));
}

void Confirmer::halt(const QString& reason)
{
    m_waiting = false;
    m_standstill = reason;
    emit changed();
}

void Confirmer::dismiss()
{
    forgetAnswer();
    clear();
}

void Confirmer::followEdit()
{
    clear();
    if (const auto answer = findAnswer(); answer != m_answers.end()) {
        m_botResults = answer->runs;
        if (m_botResults) {
            m_seeds = m_botResults->seedCount();
            m_results.remember(*m_botResults);
        }
        start();
    }
}

std::vector<Confirmer::Answer>::iterator Confirmer::findAnswer()
{
    return std::ranges::find_if(m_answers, [this](const Answer& answer) {
        return effectOfEdit(answer.setup, m_document.setup()) < Effect::Rerun;
    });
}

void Confirmer::forgetAnswer()
{
    if (const auto answer = findAnswer(); answer != m_answers.end()) {
        m_answers.erase(answer);
    }
}

void Confirmer::clear()
{
    m_job.cancel();
    m_wanted = false;
    m_seeds.reset();
    m_confirmation.reset();
    m_botResults.reset();
    halt({});
}

} // namespace soundcheck

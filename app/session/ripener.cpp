#include "app/session/ripener.h"

#include "app/session/setup_edits.h"
#include "model/files/workspace/workspace_file.h"
#include "model/lab/comparison_plan.h"
#include "model/lab/model_choice.h"
#include "model/lab/surveys/ripening.h"

namespace soundcheck {
namespace {

/// A hand that has not moved for this long is at rest.
constexpr int restMs = 300;

} // namespace

Ripener::Ripener(Document& document, Results& results, JobBoard& board, QObject* parent)
    : QObject(parent),
      m_document(document),
      m_results(results),
      m_job(board, tr("Checking the forecast"))
{
    m_rest.setSingleShot(true);
    m_rest.setInterval(restMs);
    connect(&m_rest, &QTimer::timeout, this, &Ripener::launch);
    connect(&results, &Results::outdated, this, &Ripener::forget);
    connect(&results, &Results::comparisonChanged, this, &Ripener::followResults);
    connect(&document, &Document::resumed, this, &Ripener::resume);
    connect(&document, &Document::selectionChanged, this, &Ripener::followResults);
    connect(&document, &Document::changed, this, [this](const Setup& before) {
        if (before.isModelByHand != m_document.setup().isModelByHand) {
            forget();
            followResults();
        }
    });
    connect(&m_job, &Job::failed, this, &Ripener::halt);
    connect(&m_job, &Job::stopped, this, [this] { halt(tr("Stopped before it was decided.")); });
}

const Model* Ripener::judge() const
{
    return betterJudgeOf(m_document.setup(), m_document.candidate().id);
}

const Model* betterJudgeOf(const Setup& setup, int candidate)
{
    const Question question = questionFor(setup);
    if (!whyNotConfirmable(question.model->describe(), question.scenario, question.presets.size())
             .empty()) {
        return nullptr;
    }
    const Model* found = nullptr;
    for (int preset = 1; preset < std::ssize(question.presets); ++preset) {
        const Model* own = &judgeOf(question, preset);
        if (own != question.model &&
            (found == nullptr || question.presets[preset].id == candidate)) {
            found = own;
        }
    }
    return found;
}

std::optional<ConfirmationRequest> Ripener::request() const
{
    const Model* model = m_isAskedFor || m_document.setup().ripens() ? judge() : nullptr;
    if (model == nullptr) {
        return std::nullopt;
    }
    return ConfirmationRequest{.model = model, .seeds = m_seeds, .ripens = true};
}

bool Ripener::isRunning() const
{
    return !m_isFinal && m_standstill.isEmpty() && m_results.standstill().isEmpty() && request();
}

ComparisonPtr Ripener::finalRunsOf(int presetId) const
{
    const auto look =
        std::find_if(m_looks.rbegin(), m_looks.rend(), [&](const ComparisonPtr& each) {
            return findById(each->presets, presetId).has_value();
        });
    return m_isFinal && look != m_looks.rend() ? *look : nullptr;
}

QString Ripener::status() const
{
    if (!isRunning()) {
        return m_standstill;
    }
    const QString model = QString::fromStdString(judge()->describe().name);
    if (!m_job.isRunning()) {
        return tr("The %1 will judge it when your hand rests.").arg(model);
    }
    if (m_looks.empty() || !m_looks.back()->final) {
        return tr("The %1 is playing it now.").arg(model);
    }
    const Comparison& latest = *m_looks.back();
    const int most = mostRipeningSeeds(latest);
    const QString cost = QString::fromStdString(costOf(latest, most - latest.seedCount()));
    return tr("Adding seeds until it is decided, up to %1%2.")
        .arg(most)
        .arg(cost.isEmpty() ? cost : QString(" (%1)").arg(cost));
}

void Ripener::start(std::optional<int> seeds)
{
    if (!m_results.standstill().isEmpty()) {
        m_results.rerun();
    }
    m_seeds = seeds ? seeds : m_seeds;
    m_isAskedFor = true;
    m_isResumed = false;
    m_isFinal = false;
    m_standstill.clear();
    m_job.cancel();
    launch();
    emit changed();
}

void Ripener::forget()
{
    m_job.cancel();
    m_rest.start();
    m_isAskedFor = m_isResumed = m_isFinal = false;
    m_seeds.reset();
    m_model = nullptr;
    m_looks.clear();
    m_confirmation.reset();
    m_standstill.clear();
    emit changed();
}

/// The saved runs go into the cache, so the same question is answered at once.
void Ripener::resume(const Workspace& workspace)
{
    const ComparisonPtr& saved = workspace.botResults;
    if (saved && !resultsAreStale(*saved) && isPossible()) {
        m_results.remember(*saved);
        m_seeds = saved->seedCount();
        m_isAskedFor = m_isResumed = true;
        launch();
    }
}

void Ripener::followResults()
{
    if (m_model != nullptr && m_model != judge()) {
        forget();
    }
    if (m_confirmation) {
        setBesideForecast(); // The presets may have new names.
        emit changed();
    }
    if (!m_rest.isActive()) {
        launch();
    }
}

void Ripener::launch()
{
    std::optional<ConfirmationRequest> wanted = request();
    if (!wanted || !isRunning() || !m_results.isFinal() || m_job.isRunning()) {
        return;
    }
    m_model = wanted->model;
    m_job.start(
        [this, quick = m_results.comparison(), asked = *wanted](const JobLink& link) {
            ConfirmationRequest posting = asked;
            posting.onEstimate = [&](const Confirmation& estimate) {
                link.post([this, looks = estimate.looks] { accept(looks, false); });
            };
            return confirm(link.lab, *quick, posting).looks;
        },
        [this](Looks looks) {
            accept(std::move(looks), true);
            emit finished(m_isAskedFor && !m_isResumed);
        });
    emit changed();
}

void Ripener::accept(Looks looks, bool isFinal)
{
    // More seeds begin with those that were played before. Until they are all in, the answer on
    // fewer is the better one.
    if (isFinal || m_looks.empty() || !m_looks.back()->final || looks.back()->final) {
        m_looks = std::move(looks);
    }
    m_isFinal = isFinal;
    setBesideForecast();
    emit changed();
}

void Ripener::setBesideForecast()
{
    const Comparison& quick = *m_results.comparison();
    for (ComparisonPtr& runs : m_looks) {
        std::vector<Preset> presets = runs->presets;
        for (Preset& preset : presets) {
            if (const std::optional<int> place = findById(quick.presets, preset.id)) {
                preset = quick.presets[*place];
            }
        }
        if (presets != runs->presets) {
            auto renamed = std::make_shared<Comparison>(*runs);
            renamed->presets = std::move(presets);
            runs = std::move(renamed);
        }
    }
    m_confirmation = confirmationFrom(quick, *m_model, m_looks);
    m_confirmation->final = m_isFinal;
}

void Ripener::halt(const QString& reason)
{
    m_standstill = reason;
    emit changed();
}

} // namespace soundcheck

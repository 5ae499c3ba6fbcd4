#include "app/window/verdict_card.h"

#include "app/session/setup_edits.h"
#include "app/window/dialogs/typing.h"
#include "app/window/questions/measure_commands.h"
#include "model/base/text.h"
#include "model/lab/wording.h"
#include "views/parts/small_parts.h"

#include <QAction>
#include <QPushButton>

#include <QMenu>
#include <QToolButton>
#include <algorithm>

namespace soundcheck {
namespace {

/// " So far, on 5 seeds: −4.1 minutes for the skilled bot."
std::string figureSoFar(const Confirmation* filling, int preset)
{
    if (filling == nullptr || preset == 0 || !filling->presets[preset - 1].verdictAt) {
        return {};
    }
    const ConfirmedPlayer& best = filling->presets[preset - 1].players.back();
    return " So far, on " + counted(filling->seeds, "seed") + ": " +
           meanText(best.bots, filling->runs->headlineInfo().unit) + " for " + best.bot.play + ".";
}

} // namespace

VerdictCard::VerdictCard(Session& session, QWidget* parent)
    : VerdictBanner(parent),
      m_session(session),
      m_command(new QAction(tr("Judge on the full rules"), this)),
      m_button(new QPushButton(m_command->text(), this))
{
    m_command->setObjectName("ripenVerdict");
    m_command->setShortcut(Qt::Key_F6);
    connect(m_command, &QAction::triggered, this, [this] {
        finishTyping();
        m_session.ripener.start();
    });
    m_button->setObjectName("ripenButton");
    // It goes when clicked, and would hand the focus, and the space bar, to some other control.
    m_button->setFocusPolicy(Qt::TabFocus);
    m_button->setFont(smallFont());
    m_button->setToolTip(plainToolTip(
        tr("Plays this comparison on the full rules, in the background, and replaces the forecast "
           "with their verdict.  (F6)")));
    connect(m_button, &QPushButton::clicked, m_command, &QAction::trigger);
    addButton(m_button);

    QToolButton* measures = quietButton(tr("Measure ▾"), this);
    measures->setObjectName("measureChoice");
    measures->setAccessibleName(tr("What the verdict is about"));
    measures->setToolTip(plainToolTip(tr("Chooses the verdict's metric and the players of the "
                                         "skill gap, or writes a new measure.")));
    measures->setPopupMode(QToolButton::InstantPopup);
    measures->setMenu(new QMenu(measures));
    fillWhenShown(measures->menu(),
                  [this](QMenu* menu) { fillMeasureMenu(menu, m_session, window()); });
    addControl(measures);

    connect(this, &VerdictBanner::seedsRequested, this, &VerdictCard::addSeeds);
    connect(this, &VerdictBanner::rerunRequested, &session.results, &Results::rerun);
    connect(&session.document, &Document::selectionChanged, this, &VerdictCard::showVerdict);
    connect(&session.results, &Results::stateChanged, this, &VerdictCard::showVerdict);
    connect(&session.ripener, &Ripener::changed, this, &VerdictCard::showVerdict);
    m_button->hide();
}

void VerdictCard::setWarnings(std::vector<std::string> warnings)
{
    std::erase(warnings, "");
    if (std::exchange(m_ownWarnings, warnings) != warnings) {
        showVerdict();
    }
}

const Confirmation* VerdictCard::ripenedFor(const Comparison& quick, int preset) const
{
    const Confirmation* ripened = m_session.ripener.confirmation();
    if (ripened == nullptr || preset == 0 || !ripened->presets[preset - 1].verdictAt) {
        return nullptr;
    }
    const bool forecastIsBlind = !quick.outcomes.back()[preset].whyIdentical.empty();
    return ripened->runs->final || forecastIsBlind ? ripened : nullptr;
}

void VerdictCard::showVerdict()
{
    const Results& results = m_session.results;
    const Ripener& ripener = m_session.ripener;
    const ComparisonPtr& quick = results.comparison();
    const bool isRipening = ripener.isRunning();
    // A preset that has just been added has no results yet, and the old verdict stays, dimmed.
    if (const auto preset =
            quick ? findById(quick->presets, m_session.document.candidate().id) : std::nullopt) {
        const Confirmation* ripened = ripenedFor(*quick, *preset);
        Finding finding = verdictFor(*quick, ripened, *preset);
        m_showsRipened = ripened != nullptr;
        if (const QString status = ripener.status();
            !status.isEmpty() && (finding.isForecast || m_showsRipened)) {
            finding.notes.insert(
                finding.notes.begin(),
                status.toStdString() +
                    (m_showsRipened ? "" : figureSoFar(ripener.confirmation(), *preset)));
            finding.seedsToSettle.reset();
        }
        std::vector<std::string> warnings = m_ownWarnings;
        std::ranges::copy((m_showsRipened ? *ripened->runs : *quick).warnings,
                          std::back_inserter(warnings));
        setFinding(std::move(finding), std::move(warnings));
    } else if (!quick && !m_session.document.game().manifest.empty()) {
        setFinding({.headline = {{"Playing the first runs…"}}}, m_ownWarnings);
    }
    setStale(results.isStale(), results.standstill());
    const bool isOffered = !isRipening && !ripener.finalRuns() && ripener.isPossible();
    m_command->setEnabled(isOffered);
    m_button->setVisible(isOffered && results.standstill().isEmpty());
}

void VerdictCard::addSeeds(int seeds)
{
    if (m_showsRipened) {
        m_session.ripener.start(seeds);
        return;
    }
    m_session.document.edit(tr("Change the seeds"), [seeds](Setup& setup) {
        setup.scenario.seeds = {seeds};
        setup.scenario.precision.reset();
    });
}

} // namespace soundcheck

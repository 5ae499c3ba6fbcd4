#include "app/window/study_window.h"

#include "model/base/text.h"
#include "views/parts/small_parts.h"

#include <QLabel>
#include <QSpinBox>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int mostSeeds = 10'000;

QString presetNames(const Study& study, const StudyRequest& request)
{
    std::vector<std::string> names;
    std::ranges::transform(request.presets, std::back_inserter(names), &Preset::name);
    return QString::fromStdString(listInWords(names.empty() ? study.presets : names));
}

} // namespace

StudyWindow::StudyWindow(Session& session, const Study& study, StudyRequest request,
                         QWidget* parent)
    : ExperimentWindow(session, QString::fromStdString(study.title),
                       tr("Stopped before the first seed was finished."), parent),
      m_study(study),
      m_request(std::move(request)),
      m_seeds(new QSpinBox(this))
{
    setObjectName("studyWindow");
    m_seeds->setObjectName("studySeeds");
    m_seeds->setRange(1, mostSeeds);
    m_seeds->setValue(study.seeds);
    addField({}, plainLabel(QString::fromStdString(study.summary), this));
    if (const QString names = presetNames(study, m_request); !names.isEmpty()) {
        addField(tr("Presets"), plainLabel(names, this));
    }
    addField(tr("Seeds"), m_seeds);
    connect(m_seeds, &QSpinBox::valueChanged, this, [this] { setOutdated(true); });
    // Queued, because a job that is being destroyed with this window leaves the board too.
    connect(&session.board, &JobBoard::changed, this, &StudyWindow::keepDraftIfStopped,
            Qt::QueuedConnection);
}

void StudyWindow::start()
{
    m_request.seeds = SeedPlan{m_seeds->value()};
    launch(
        [this, &study = m_study, request = m_request](const JobLink& link) {
            StudyRequest withLab = request;
            withLab.lab = link.lab;
            return runStudyInRounds(study, withLab, [&](const StudyDraft& draft) {
                link.post([this, draft] { showDraft(draft); });
            });
        },
        [this](Report report) {
            m_draft.reset();
            showResult(std::move(report));
            setPlan(tr("More seeds narrow the intervals. Those already played are kept."));
        });
}

void StudyWindow::showDraft(StudyDraft draft)
{
    showPassingResult(draft.fillingIn());
    m_draft = std::move(draft);
}

void StudyWindow::keepDraftIfStopped()
{
    if (m_draft && !isRunning()) {
        showResult(m_draft->stopped());
        setPlan(tr("Stopped. Run carries on from here."));
        m_draft.reset();
    }
}

} // namespace soundcheck

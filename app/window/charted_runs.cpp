#include "app/window/charted_runs.h"

#include "model/lab/wording.h"
#include "views/parts/small_parts.h"

namespace soundcheck {

ChartedRuns::ChartedRuns(Session& session, QWidget* parent) : QComboBox(parent), m_session(session)
{
    setObjectName("chartedRuns");
    setAccessibleName(tr("The model that the charts show"));
    setToolTip(plainToolTip(tr("The model whose runs this tab shows.")));
    setFont(smallFont());
    setSizeAdjustPolicy(QComboBox::AdjustToContents);
    connect(this, &QComboBox::activated, this, [this](int index) {
        m_wantsVerdict = index > 0;
        emit runsChanged();
    });
    connect(&session.ripener, &Ripener::changed, this, &ChartedRuns::followRipener);
    connect(&session.document, &Document::replaced, this, [this] {
        m_verdictRuns.reset();
        followRipener();
    });
    followRipener();
}

const ComparisonPtr& ChartedRuns::comparison() const
{
    return showsVerdict() ? m_verdictRuns : m_session.results.comparison();
}

bool ChartedRuns::isStale() const
{
    return showsVerdict() ? m_session.ripener.confirmation() == nullptr
                          : m_session.results.isStale();
}

void ChartedRuns::setChoiceOffered(bool offered, bool namesModel)
{
    m_namesModel = namesModel;
    m_isOffered = offered;
    fill();
}

void ChartedRuns::followRipener()
{
    const bool showedVerdict = showsVerdict();
    const std::optional<ConfirmationRequest> request = m_session.ripener.request();
    m_verdictModel = request ? request->model : nullptr;
    if (const Confirmation* ripened = m_session.ripener.confirmation()) {
        m_verdictRuns = ripened->runs;
    } else if (m_verdictModel == nullptr ||
               (m_verdictRuns && m_verdictRuns->model.id != m_verdictModel->describe().id)) {
        m_verdictRuns.reset();
    }
    fill();
    if (showedVerdict || showsVerdict()) {
        emit runsChanged();
    }
}

void ChartedRuns::fill()
{
    QStringList titles{QString::fromStdString(modelTitle(m_session.document.model().describe()))};
    if (m_verdictModel != nullptr) {
        titles.front() += tr(" forecast");
        if (m_isOffered) {
            titles << QString::fromStdString(modelTitle(m_verdictModel->describe()));
        }
    }
    // An open list stays as it is while figures fill in.
    if (count() != titles.size() || itemText(0) != titles.front() ||
        itemText(count() - 1) != titles.back()) {
        clear();
        addItems(titles);
    }
    setCurrentIndex(m_isOffered && showsVerdict() ? 1 : 0);
    setEnabled(titles.size() > 1);
    setVisible(m_namesModel && m_session.document.game().models.size() > 1);
}

} // namespace soundcheck

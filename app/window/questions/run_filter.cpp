#include "app/window/questions/run_filter.h"

#include "app/window/questions/measure_commands.h"
#include "model/base/text.h"
#include "views/parts/small_parts.h"

#include <QToolTip>

namespace soundcheck {

RunFilter::RunFilter(Session& session, QWidget* parent)
    : FormulaField(parent),
      m_session(session),
      m_job(session.board, tr("Filtering the runs"))
{
    constexpr int widest = 250;
    setObjectName("runFilter");
    setAccessibleName(tr("Filter the runs"));
    setPlaceholderText(tr("Filter the runs"));
    setToolTip(plainToolTip(tr("Type a comparison of any metric and press Enter, or drag "
                               "across the chart of seeds. The verdict stays about every run.")));
    setFont(smallFont());
    setClearButtonEnabled(true);
    setMaximumWidth(widest);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);

    connect(this, &QLineEdit::returnPressed, this, &RunFilter::enter);
    connect(this, &QLineEdit::textChanged, this, [this](const QString& text) {
        if (text.isEmpty()) {
            setWhere({});
        }
    });
    connect(&session.document, &Document::replaced, this, [this] { setWhere({}); });
    connect(&m_job, &Job::failed, this, [this](const QString& message) {
        m_problem = tr("The filter cannot be used here: %1").arg(message);
        emit runsChosen();
    });
}

void RunFilter::enter()
{
    if (mistake()) {
        QToolTip::showText(mapToGlobal(rect().bottomLeft()),
                           plainToolTip(QString::fromStdString(capitalised(mistake()->reason))),
                           this);
    } else {
        setWhere(std::string(trimmed(formula())));
    }
}

void RunFilter::setWhere(const std::string& formula)
{
    if (std::exchange(m_where, formula) == formula) {
        return;
    }
    setText(QString::fromStdString(formula));
    m_job.cancel();
    m_subject.reset();
    m_selection.reset();
    m_problem.clear();
    m_session.watcher.setSelection({});
    emit whereChanged();
}

std::shared_ptr<const Selection> RunFilter::selectionOf(const ComparisonPtr& comparison)
{
    if (m_where.empty() || !comparison || std::exchange(m_subject, comparison) == comparison) {
        return m_selection;
    }
    m_selection.reset();
    m_problem.clear();
    m_job.start(
        [comparison, where = m_where](const JobLink& link) {
            const Model& model = comparison->model.game->model(comparison->model.id);
            return std::make_shared<const Selection>(
                selectRuns(link.lab, model, comparison, where));
        },
        [this](std::shared_ptr<const Selection> selection) {
            m_selection = std::move(selection);
            m_session.watcher.setSelection(m_selection);
            emit runsChosen();
        });
    return nullptr;
}

void RunFilter::focusInEvent(QFocusEvent* event)
{
    setModels(modelsForFormulas(m_session, m_session.document.setup().scenario.measures));
    FormulaField::focusInEvent(event);
}

bool RunFilter::event(QEvent* event)
{
    return yieldsUndo(*this, *event) || clearsOnEscape(*this, *event) || FormulaField::event(event);
}

} // namespace soundcheck

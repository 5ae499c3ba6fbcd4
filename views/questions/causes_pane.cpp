#include "views/questions/causes_pane.h"

#include "model/base/text.h"
#include "model/report/questions/blame_report.h"
#include "views/charts/chart_view.h"
#include "views/parts/tool_window.h"
#include "views/questions/run_choice.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QPushButton>

namespace soundcheck {
namespace {

constexpr std::size_t barsInPane = 10;
/// Before a field's id, it makes the second box's choice a total.
constexpr std::string_view sumMark = "sum ";

QWidget* rowOf(const QWidgetList& widgets, int spacing)
{
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    for (QWidget* widget : widgets) {
        layout->addWidget(widget, 1);
    }
    return row;
}

} // namespace

CausesPane::CausesPane(QWidget* parent)
    : QuestionPane(parent),
      m_kind(narrowBox("causeKind", tr("Kind of event"), nullptr)),
      m_by(narrowBox("causeField", tr("The field to total it by"), nullptr)),
      m_thenBy(narrowBox("causeSecondField", tr("A second field, or one to add up"), nullptr)),
      m_perRun(new ChartView),
      m_perChance(new ChartView)
{
    setObjectName("causesPane");
    m_perRun->setObjectName("perRunChart");
    m_perChance->setObjectName("perChanceChart");
    QPushButton* worst = plainButton(tr("What the worst seeds share…"), "worstSeeds");
    layOut({rowOf({m_kind, m_by, m_thenBy}, 4)}, {worst}, rowOf({m_perRun, m_perChance}, 14));

    connect(worst, &QPushButton::clicked, this, &CausesPane::worstSeedsRequested);
    connect(m_kind, &QComboBox::activated, this, &CausesPane::chooseKind);
    connect(m_by, &QComboBox::activated, this, &CausesPane::chooseFields);
    connect(m_thenBy, &QComboBox::activated, this, &CausesPane::chooseFields);
    for (ChartView* chart : {m_perRun, m_perChance}) {
        chart->leavePresetsOutOfLegend();
        connect(chart, &ChartView::pointClicked, this,
                [this](int preset, qint64 row) { emit barClicked(preset, static_cast<int>(row)); });
    }
}

/// Side by side, enlarged charts would be far taller than they are wide.
void CausesPane::resizeEvent(QResizeEvent* /*event*/)
{
    const QWidget* charts = m_perRun->parentWidget();
    static_cast<QBoxLayout*>(charts->layout())
        ->setDirection(charts->height() * 2 > charts->width() ? QBoxLayout::TopToBottom
                                                              : QBoxLayout::LeftToRight);
}

void CausesPane::setSubject(std::vector<EventType> types, const BlameSubject& subject)
{
    m_types = std::move(types);
    m_subject = subject;
    std::vector<std::pair<std::string, std::string>> kinds;
    kinds.reserve(m_types.size());
    for (const EventType& type : m_types) {
        kinds.emplace_back(type.kind.label, type.kind.id);
    }
    showItems(m_kind, kinds, subject.events);

    const EventType* type = findType(m_types, subject.events);
    std::vector<EventField> fields = type != nullptr ? type->fields : std::vector<EventField>();
    if (std::ranges::any_of(
            m_types, [](const EventType& each) { return each.kind.role == EventRole::Round; })) {
        fields.push_back({"wave"});
    }
    fields.push_back({"minute"});
    std::vector<std::pair<std::string, std::string>> firsts;
    std::vector<std::pair<std::string, std::string>> seconds{{"alone", ""}};
    for (const EventField& field : fields) {
        firsts.emplace_back("by " + field.id, field.id);
        if (field.isText || field.id == "wave") {
            seconds.emplace_back("and " + field.id, field.id);
        }
        if (field.values.empty() && field.id != "wave" && field.id != "minute") {
            seconds.emplace_back("total " + field.id, std::string(sumMark) + field.id);
        }
    }
    showItems(m_by, firsts, subject.by.empty() ? "" : subject.by.front());
    showItems(m_thenBy, seconds,
              !subject.sum.empty()    ? std::string(sumMark) + subject.sum
              : subject.by.size() > 1 ? subject.by.back()
                                      : "");
}

void CausesPane::chooseKind()
{
    emit subjectChosen(usualBlame({*findType(m_types, chosenId(m_kind))}));
}

void CausesPane::chooseFields()
{
    BlameSubject subject{m_subject.events, {chosenId(m_by)}};
    if (const std::string second = chosenId(m_thenBy); second.starts_with(sumMark)) {
        subject.sum = second.substr(sumMark.size());
    } else if (!second.empty() && second != subject.by.front()) {
        subject.by.push_back(second);
    }
    emit subjectChosen(subject);
}

void CausesPane::setBlame(const std::shared_ptr<const Blame>& blame, int selected)
{
    const bool hasChances = !blame->subject.per->empty();
    const std::size_t bars = hasChances ? barsInPane : 2 * barsInPane;
    m_perRun->setChart(blameChart(*blame, 0, BlameScale::PerRun, bars));
    m_perChance->setVisible(hasChances);
    if (hasChances) {
        m_perChance->setChart(blameChart(*blame, 0, BlameScale::PerChance, bars));
    }

    const Coverage& coverage = blame->coverage;
    std::vector<Statement> statements;
    for (int track = 0; track < coverage.trackCount(); ++track) {
        const Preset& preset = coverage.plan.presets[track];
        statements.insert(track == selected ? statements.begin() : statements.end(),
                          {preset.name, capitalised(blameClaims(*blame, track)), preset.colour});
    }
    if (coverage.failures.count > 0) {
        statements.push_back({"Failed runs", coverage.failures.sentence(), neutralColour, true});
    }
    showAnswer(std::move(statements), !coverage.where.empty()
                                          ? tr("Filtered runs: a description, with no verdict.")
                                      : coverage.plan.model.hasFrames
                                          ? tr("95% intervals. Click a bar to watch such a moment.")
                                          : tr("With 95% intervals."));
}

void CausesPane::dimCharts(bool dim)
{
    m_perRun->setStale(dim);
    m_perChance->setStale(dim);
}

} // namespace soundcheck

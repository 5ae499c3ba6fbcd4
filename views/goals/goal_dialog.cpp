#include "views/goals/goal_dialog.h"

#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/knobs/knob_settings.h"
#include "model/lab/experiments/knob_range.h"
#include "model/lab/goals/goal_text.h"
#include "model/lab/roster/roster.h"
#include "views/knobs/knob_list.h"
#include "views/knobs/knob_text.h"
#include "views/parts/small_parts.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

#include <array>

namespace soundcheck {
namespace {

using Kind = GoalStatistic::Kind;

enum Relation { Alone, Over, Minus };

struct StatisticChoice {
    const char* text;
    GoalStatistic statistic;
    bool takesLevel = false;
};

constexpr std::array<StatisticChoice, 12> statisticChoices{{
    {QT_TR_NOOP("Mean"), {Kind::Mean}},
    {QT_TR_NOOP("Median"), {Kind::Percentile, 50}},
    {QT_TR_NOOP("Percentile"), {Kind::Percentile}, true},
    {QT_TR_NOOP("Share of runs above"), {Kind::ShareAbove}, true},
    {QT_TR_NOOP("Share of runs at least"), {Kind::ShareAtLeast}, true},
    {QT_TR_NOOP("Share of runs below"), {Kind::ShareBelow}, true},
    {QT_TR_NOOP("Share of runs at most"), {Kind::ShareAtMost}, true},
    {QT_TR_NOOP("Share of runs that are lost"), {Kind::ShareLost}},
    {QT_TR_NOOP("Share of runs that are won"), {Kind::ShareWon}},
    {QT_TR_NOOP("Share of runs that are drawn"), {Kind::ShareDrawn}},
    {QT_TR_NOOP("Share of runs that reach the cap"), {Kind::ShareCapped}},
    {QT_TR_NOOP("Win rate of every entry of the roster"), {Kind::EveryEntry}},
}};

template <typename Widget>
Widget* field(const QString& name, const QString& spokenName, QWidget* parent)
{
    auto* widget = new Widget(parent);
    widget->setObjectName(name);
    widget->setAccessibleName(spokenName);
    return widget;
}

void addChoice(QComboBox* box, const std::string& text, const std::string& id)
{
    box->addItem(QString::fromStdString(text), QString::fromStdString(id));
}

/// An id that is not on offer is added, so that opening a goal never changes it.
void choose(QComboBox* box, const std::string& id)
{
    const int found = box->findData(QString::fromStdString(id), Qt::UserRole, Qt::MatchFixedString);
    if (found < 0 && !id.empty()) {
        addChoice(box, id, id);
    }
    box->setCurrentIndex(id.empty() ? 0 : found < 0 ? box->count() - 1 : found);
}

std::string chosenIn(const QComboBox* box)
{
    return box->currentData().toString().toStdString();
}

std::optional<double> numberIn(const QLineEdit* line)
{
    if (line->text().trimmed().isEmpty()) {
        return std::nullopt;
    }
    constexpr double farthest = 1e15;
    const Knob number{.id = line->accessibleName().toStdString(),
                      .defaultValue = 0.0,
                      .lowLimit = -farthest,
                      .highLimit = farthest};
    return std::get<double>(typedValue(number, line->text(), line->locale()));
}

void showNumber(QLineEdit* line, std::optional<double> number, double scale = 1)
{
    line->setText(number
                      ? shownValue(scale == 1 ? *number : tidied(*number * scale), line->locale())
                      : QString());
}

} // namespace

GoalRuns GoalDialog::RunsFields::runs() const
{
    return {chosenIn(metric), chosenIn(player), overlaid(fromFile, knobs->values())};
}

GoalDialog::GoalDialog(const Model& inUse, const Goal& goal, QWidget* parent)
    : QDialog(parent),
      m_inUse(inUse),
      m_name(field<QLineEdit>("goalName", tr("Name"), this)),
      m_model(field<QComboBox>("goalModel", tr("Model"), this)),
      m_statistic(field<QComboBox>("goalStatistic", tr("Statistic"), this)),
      m_level(field<QLineEdit>("goalLevel", tr("The statistic's level"), this)),
      m_relation(field<QComboBox>("goalRelation", tr("Taken"), this)),
      m_min(field<QLineEdit>("goalMin", tr("At least"), this)),
      m_max(field<QLineEdit>("goalMax", tr("At most"), this)),
      m_unit(plainLabel({}, this)),
      m_sentence(plainLabel({}, this))
{
    setObjectName("goalDialog");
    setWindowTitle(tr("Goal"));
    const GoalRuns reference = goal.over.value_or(goal.minus.value_or(GoalRuns()));
    QFormLayout* form = makeForm(goal);
    m_subject = makeRunsFields(goal.runs, "subject");
    m_reference = makeRunsFields(reference, "reference");
    offerChoices(goal.runs, reference);
    m_sentence->setObjectName("goalSentence");
    m_sentence->setMinimumHeight(2 * fontMetrics().lineSpacing());

    auto* sides = new QHBoxLayout;
    sides->addWidget(m_subject.card, 1);
    sides->addWidget(m_reference.card, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addLayout(form);
    layout->addLayout(sides, 1);
    layout->addWidget(m_sentence);
    layout->addWidget(dialogButtons(tr("Apply"), this));

    connect(m_model, &QComboBox::currentIndexChanged, this,
            [this] { offerChoices(m_subject.runs(), m_reference.runs()); });
    for (QComboBox* box : {m_model, m_statistic, m_relation, m_subject.metric, m_subject.player,
                           m_reference.metric, m_reference.player}) {
        connect(box, &QComboBox::currentIndexChanged, this, &GoalDialog::showSentence);
    }
    for (QLineEdit* line : {m_level, m_min, m_max}) {
        connect(line, &QLineEdit::textChanged, this, &GoalDialog::showSentence);
    }
    for (KnobList* list : {m_subject.knobs, m_reference.knobs}) {
        connect(list, &KnobList::changed, this, &GoalDialog::showSentence);
    }
    showSentence();
    resize(700, 520);
}

QFormLayout* GoalDialog::makeForm(const Goal& goal)
{
    m_name->setText(QString::fromStdString(goal.name));
    m_name->setPlaceholderText(tr("What good balance means, in your own words"));
    m_model->addItem(tr("Whichever is in use"), QString());
    for (const Model* model : m_inUse.game().models) {
        addChoice(m_model, capitalised(model->describe().name), model->describe().id);
    }
    choose(m_model, goal.model);

    const GoalStatistic statistic = parseStatistic(goal.of);
    std::optional<int> chosen;
    for (const StatisticChoice& choice : statisticChoices) {
        if (choice.statistic.isOverRoster() && !statistic.isOverRoster() &&
            m_inUse.game().ability<Roster>() == nullptr) {
            break; // It is the last, so the others keep their places.
        }
        if (!chosen && (choice.takesLevel ? choice.statistic.kind == statistic.kind
                                          : choice.statistic == statistic)) {
            chosen = m_statistic->count();
            showNumber(m_level, choice.takesLevel ? statistic.level : 10);
        }
        m_statistic->addItem(tr(choice.text));
    }
    m_statistic->setCurrentIndex(chosen.value_or(0));
    m_relation->addItems({tr("On its own"), tr("Divided by other runs'"), tr("Less other runs'")});
    m_relation->setCurrentIndex(goal.over ? Over : goal.minus ? Minus : Alone);
    showNumber(m_min, goal.min, boundsArePercent() ? 100 : 1);
    showNumber(m_max, goal.max, boundsArePercent() ? 100 : 1);
    for (QLineEdit* line : {m_level, m_min, m_max}) {
        line->setFixedWidth(90);
        line->setPlaceholderText(line == m_level ? QString() : tr("any"));
    }

    auto* measure = new QHBoxLayout;
    measure->addWidget(m_statistic, 1);
    measure->addWidget(m_level);
    measure->addWidget(m_relation, 1);
    auto* bounds = new QHBoxLayout;
    bounds->addWidget(m_min);
    bounds->addWidget(new QLabel(tr("to"), this));
    bounds->addWidget(m_max);
    bounds->addWidget(m_unit, 1);
    auto* form = new QFormLayout;
    form->addRow(tr("&Name"), m_name);
    form->addRow(tr("&Model"), m_model);
    form->addRow(tr("Judge the"), measure);
    form->addRow(tr("It should be"), bounds);
    return form;
}

GoalDialog::RunsFields GoalDialog::makeRunsFields(const GoalRuns& runs, const QString& prefix)
{
    const bool isOwn = prefix == "subject";
    const Registry& registry = *m_inUse.describe().registry;
    std::vector<const Knob*> choices;
    for (const Knob& knob : registry.knobs()) {
        if (knob.role != Role::Display) {
            choices.push_back(&knob);
        }
    }
    auto* card = new QWidget(this);
    RunsFields fields{
        card, field<QComboBox>(prefix + "Metric", isOwn ? tr("Metric") : tr("Other metric"), card),
        field<QComboBox>(prefix + "Player", isOwn ? tr("Player") : tr("Other player"), card),
        new KnobList(choices, {}, tr("A knob added here is set for these runs only."), card)};
    fields.knobs->setObjectName(prefix + "Knobs");
    for (const auto& [id, value] : runs.set) {
        if (const Knob* knob = registry.find(id); knob && !relativeChange(*knob, value)) {
            fields.knobs->add(*knob, value);
        } else {
            fields.fromFile[id] = value;
        }
    }
    auto* heading = new QLabel(isOwn ? tr("The runs to judge") : tr("The other runs"), card);
    setTone(heading, "heading");
    auto* column = new QVBoxLayout(card);
    column->setContentsMargins({});
    column->addWidget(heading);
    column->addWidget(fields.metric);
    column->addWidget(fields.player);
    column->addWidget(fields.knobs, 1);
    for (const auto& [id, value] : fields.fromFile) {
        const QString setting = QString::fromStdString(id + " = " + valueText(value));
        column->addWidget(plainLabel(tr("Its file also sets %1.").arg(setting), card));
    }
    return fields;
}

void GoalDialog::offerChoices(const GoalRuns& subject, const GoalRuns& reference)
{
    const ModelDescription& model = chosenModel().describe();
    for (const RunsFields* fields : {&m_subject, &m_reference}) {
        const bool isOwn = fields == &m_subject;
        fields->metric->clear();
        fields->player->clear();
        if (!isOwn) {
            fields->metric->addItem(tr("The same metric"), QString());
        }
        for (const MetricInfo& metric : model.metrics) {
            addChoice(fields->metric, metric.label, metric.id);
        }
        fields->player->addItem(isOwn ? tr("The preset's own player") : tr("The same player"),
                                QString());
        for (const Player& player : model.players) {
            addChoice(fields->player, capitalised(player.play), player.id);
        }
        if (!model.players.empty()) {
            fields->player->addItem(tr("Any model's best player"), "best");
        }
        choose(fields->metric, (isOwn ? subject : reference).metric);
        choose(fields->player, (isOwn ? subject : reference).player);
    }
}

const Model& GoalDialog::chosenModel() const
{
    try {
        return modelFor({.model = chosenIn(m_model)}, m_inUse);
    } catch (const InputError&) {
        return m_inUse; // The sentence says what is wrong.
    }
}

GoalStatistic GoalDialog::chosenStatistic() const
{
    const StatisticChoice& choice = statisticChoices.at(m_statistic->currentIndex());
    if (!choice.takesLevel) {
        return choice.statistic;
    }
    const std::optional<double> level = numberIn(m_level);
    if (!level) {
        throw InputError("Type a number beside the statistic.");
    }
    return {choice.statistic.kind, *level};
}

bool GoalDialog::boundsArePercent() const
{
    return statisticChoices.at(m_statistic->currentIndex()).statistic.isShare() &&
           m_relation->currentIndex() != Over;
}

Goal GoalDialog::goal() const
{
    const auto bound = [&](const QLineEdit* line) {
        const std::optional<double> number = numberIn(line);
        if (number && boundsArePercent() && std::abs(*number) > 100) {
            throw InputError("A share of runs is at most 100%.");
        }
        return number && boundsArePercent() ? tidied(*number / 100) : number;
    };
    Goal goal{.name = m_name->text().trimmed().toStdString(),
              .model = chosenIn(m_model),
              .of = statisticText(chosenStatistic()),
              .runs = m_subject.runs(),
              .min = bound(m_min),
              .max = bound(m_max)};
    if (chosenStatistic().isOverRoster()) {
        goal.runs.metric.clear();
    }
    if (m_relation->currentIndex() != Alone) {
        (m_relation->currentIndex() == Over ? goal.over : goal.minus) = m_reference.runs();
    }
    return goal;
}

bool GoalDialog::showSentence()
{
    const StatisticChoice& choice = statisticChoices.at(m_statistic->currentIndex());
    m_level->setVisible(choice.takesLevel);
    m_reference.card->setVisible(m_relation->currentIndex() != Alone);
    m_subject.metric->setEnabled(choice.statistic.readsMetric());
    m_reference.metric->setEnabled(choice.statistic.readsMetric());
    try {
        Goal typed = goal();
        if (typed.over == GoalRuns() || typed.minus == GoalRuns()) {
            throw InputError("Give the other runs another player, metric or knob value.");
        }
        const bool isBounded = typed.min || typed.max;
        typed.min = isBounded ? typed.min : 0;
        const PlannedGoal plan = planGoal(typed, m_inUse);
        m_unit->setText(QString::fromStdString(unitOf(plan)));
        m_sentence->setText(isBounded ? tr("%1 should be %2.")
                                            .arg(QString::fromStdString(measureText(plan)),
                                                 QString::fromStdString(boundsText(plan)))
                                      : tr("Type the least that it should be, the most, or both."));
        setTone(m_sentence, isBounded ? "" : "warning");
        return isBounded;
    } catch (const InputError& error) {
        const std::string reason = error.what();
        m_sentence->setText(
            QString::fromStdString(reason.starts_with("it") ? capitalised(reason) : reason));
        setTone(m_sentence, "warning");
        return false;
    }
}

void GoalDialog::accept()
{
    const bool settled =
        m_subject.knobs->settle() && (m_reference.card->isHidden() || m_reference.knobs->settle());
    if (settled && showSentence()) {
        QDialog::accept();
    }
}

} // namespace soundcheck

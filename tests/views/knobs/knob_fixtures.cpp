#include "tests/views/knobs/knob_fixtures.h"

#include <QApplication>
#include <QTest>
#include <QWheelEvent>

namespace soundcheck {
namespace {

Knob slider(std::string id, std::string label, std::string category, double value, double max,
            double step)
{
    return {.id = std::move(id),
            .label = std::move(label),
            .category = std::move(category),
            .defaultValue = value,
            .max = max,
            .step = step,
            .highLimit = 5000,
            .models = {"sample"},
            .advanced = false};
}

Knob choice(std::string id, std::string label, Control control, KnobValue value)
{
    return {.id = std::move(id),
            .label = std::move(label),
            .category = control == Control::Colour ? "Paint" : "Rules",
            .control = control,
            .defaultValue = std::move(value),
            .models = {"sample"},
            .advanced = false};
}

std::vector<Knob> sampleKnobs()
{
    Knob interval = slider("interval", "Time between waves", "Flow", 300, 600, 5);
    interval.unit = "s";
    interval.midRun = true;
    Knob delay = slider("delay", "Start delay", "Flow", 0, 60, 1);
    delay.advanced = true;
    delay.midRun = true;
    delay.help = "A wait before the <first> countdown.";
    Knob growth = slider("growth", "Growth", "Spawner", 0.5, 2, 0.05);
    growth.midRun = true;
    Knob young = slider("young", "Young at the start", "Spawner", 1, 8, 1);
    young.whole = true;
    Knob berries = slider("berries", "Berries", "Spawner", 3, 10, 1);
    berries.models = {"other"};
    berries.midRun = true;
    Knob shape = choice("shape", "Shape", Control::Dropdown, std::string("square"));
    shape.options = {"square", "circle", "ring"};
    return {interval,
            delay,
            growth,
            young,
            berries,
            choice("director", "Director", Control::Toggle, false),
            shape,
            slider("skill", "Skill", "Rules", 0, 10, 1),
            slider("sim.maxWaves", "Wave cap", "Rules", 60, 200, 1),
            choice("glow", "Glow", Control::Colour, std::string("#ffd98a"))};
}

} // namespace

ModelDescription sampleGame()
{
    return {.id = "sample",
            .name = "sample model",
            .revision = 2,
            .registry = std::make_shared<const Registry>(sampleKnobs()),
            .metrics = {{.id = "minutes", .label = "Run length", .unit = "minutes"}},
            .players = {{"idle", "no play", {{"skill", 0.0}}},
                        {"good", "good play", {{"skill", 5.0}}},
                        {"rash", "rash play", {}}}};
}

void showActive(QWidget& window)
{
    window.show();
    window.activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(&window));
}

bool turnWheel(QWidget* widget, int angle)
{
    const QPointF place = widget->rect().center();
    QWheelEvent event(place, widget->mapToGlobal(place), {}, {0, angle}, Qt::NoButton,
                      Qt::NoModifier, Qt::NoScrollPhase, false);
    QApplication::sendEvent(widget, &event);
    return event.isAccepted();
}

void typeOver(QWidget* field, const QString& text)
{
    field->setFocus();
    QTest::keySequence(field, QKeySequence::SelectAll);
    QTest::keyClicks(field, text);
}

bool isShowing(const QWidget& parent, const QString& name)
{
    const auto* child = parent.findChild<QWidget*>(name);
    return child != nullptr && child->isVisible();
}

} // namespace soundcheck

#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "tests/support/checks.h"
#include "tests/support/coven_rush.h"
#include "tests/support/scripted_replay.h"
#include "tests/support/test_list.h"
#include "views/games/coven_rush/map/forest_key.h"
#include "views/games/coven_rush/map/map_layout.h"
#include "views/map/map_key.h"
#include "views/map/map_painter.h"
#include "views/map/map_picture.h"
#include "views/map/overlay_painter.h"

#include <QPainter>
#include <QPicture>

using namespace soundcheck;

namespace {

constexpr QRect pictureRect(0, 0, 500, 400);

/// A map's panel, in a form that a test can change.
struct Sample {
    ForestFrame frame;
    KnobValues knobs;

    MapPanel shown() const { return {"current", 0, neutralFrame(frame), {&covenRush(), knobs}}; }
};

Sample samplePanel()
{
    return {forestOf(ScriptedReplay(shortRun()).frameAt(300))};
}

QImage imageOf(const Sample& panel)
{
    QImage image(pictureRect.size(), QImage::Format_RGB32);
    image.fill(Qt::black);
    QPainter painter(&image);
    paintMapPicture(painter, pictureRect, {.panels = {panel.shown()}}, Theme::night());
    return image;
}

/// Counts the different pictures that a list of changes to the sample gives, the sample included.
qsizetype differentPictures(const std::vector<std::function<void(Sample&)>>& changes)
{
    // The legend is left out, so that only the map itself can make a difference.
    const auto mapOf = [](const Sample& panel) { return imageOf(panel).copy(0, 0, 500, 340); };
    QList<QImage> pictures{mapOf(samplePanel())};
    for (const auto& change : changes) {
        Sample panel = samplePanel();
        change(panel);
        if (const QImage picture = mapOf(panel); !pictures.contains(picture)) {
            pictures.append(picture);
        }
    }
    return pictures.size();
}

Camera cameraOn(const Sample& sample)
{
    const MapPanel panel = sample.shown();
    return makeMapPainter(panel.look, Caching::Off)->cameraOnAction({&panel.frame});
}

ForestScene sceneOf(const Sample& panel)
{
    static const ForestLook look = forestLookOf({});
    return {panel.frame, look, mapColours(Theme::night(), look),
            Projection(cameraOn(panel), pictureRect)};
}

QStringList keyLabels(const ForestFrame& frame)
{
    QStringList labels;
    for (const ForestKeyEntry& entry : keyFor({&frame}, forestLookOf({}))) {
        labels.append(entry.label);
    }
    return labels;
}

} // namespace

class MapPainterTest : public QObject {
    Q_OBJECT

private slots:
    void everyDisplayKnobShows()
    {
        const std::vector<std::function<void(Sample&)>> changes{
            [](Sample& panel) { panel.knobs["look.glow"] = 0.1; },
            [](Sample& panel) { panel.knobs["look.glowReach"] = 30.0; },
            [](Sample& panel) { panel.knobs["look.fog"] = 0.9; },
            [](Sample& panel) { panel.knobs["look.wild"] = false; },
            [](Sample& panel) { panel.knobs["look.trails"] = false; },
            [](Sample& panel) { panel.knobs["look.glowColour"] = std::string("#00ffff"); },
            [](Sample& panel) { panel.knobs["look.partyColour"] = std::string("#00ffff"); },
            [](Sample& panel) { panel.knobs["look.enragedColour"] = std::string("#00ffff"); },
        };
        QCOMPARE(differentPictures(changes), std::ssize(changes) + 1);
    }

    void everyPartOfAFrameShows()
    {
        constexpr Point spot{20, 80};
        std::vector<std::function<void(Sample&)>> changes{
            [](Sample& panel) { panel.frame.areas[7] = AreaState::Next; },
            [](Sample& panel) { panel.frame.areas[7] = AreaState::AfterNext; },
            [](Sample& panel) { panel.frame.soundsystems[0].health = 30; },
            [](Sample& panel) { panel.frame.sieges[0].value = 999; },
            [](Sample& panel) { panel.frame.creatures.back().level = Adult; },
            [](Sample& panel) { panel.frame.creatures.back().activity = Activity::Stalled; },
            [](Sample& panel) { panel.frame.ending = "Lost in wave 2"; },
            [](Sample& panel) { panel.frame.readings = {"2 standing"}; },
            [&](Sample& panel) { panel.frame.fights = {{spot, 40}}; },
            [&](Sample& panel) { panel.frame.shots = {{spot, {}}}; },
            [&](Sample& panel) { panel.frame.popups = {{spot, "−60 s"}}; },
        };
        for (const WitchMark& witch :
             {WitchMark{}, WitchMark{.route = {spot}}, WitchMark{.goal = spot},
              WitchMark{.task = "flying"}, WitchMark{.army = spot}}) {
            changes.emplace_back([=](Sample& panel) { panel.frame.witch = witch; });
        }
        for (const Mood mood : {Mood::Asleep, Mood::Restless, Mood::Angry, Mood::Happy}) {
            changes.emplace_back([=](Sample& panel) {
                panel.frame.legends = {{.position = spot, .mood = mood, .range = 60}};
            });
        }
        for (const auto state : {CreatureState::Wild, CreatureState::Happy, CreatureState::Leashed,
                                 CreatureState::Dazed}) {
            changes.emplace_back(
                [=](Sample& panel) { panel.frame.creatures.back().state = state; });
        }
        QCOMPARE(differentPictures(changes), std::ssize(changes) + 1);
    }

    void glyphsDifferWithoutColour()
    {
        MapColours inked;
        for (QColor* colour : {&inked.wild, &inked.enraged, &inked.happy, &inked.leashed,
                               &inked.dazed, &inked.restless, &inked.witch, &inked.mutedText}) {
            *colour = Qt::black;
        }
        inked.chip = Qt::white;
        QList<QImage> shapes;
        for (int glyph = 0; glyph <= static_cast<int>(Glyph::Witch); ++glyph) {
            QImage shape(40, 40, QImage::Format_RGB32);
            shape.fill(Qt::white);
            QPainter painter(&shape);
            paintStamps(painter, std::array{Stamp{static_cast<Glyph>(glyph), {20, 20}, 10}}, inked);
            painter.end();
            QVERIFY(!shapes.contains(shape));
            shapes.append(shape);
        }
    }

    void aHuddleFansOutClearOfTheSoundsystem()
    {
        Sample panel = samplePanel();
        panel.frame.creatures.clear();
        for (int place = 0; place < 12; ++place) {
            panel.frame.creatures.push_back(
                {.id = place, .huddle = place, .state = CreatureState::Enraged});
        }
        const ForestScene scene = sceneOf(panel);
        const double homeRadius = soundsystemRadius(scene, panel.frame.soundsystems.front());
        const std::vector<PlacedCreature> placed = placeCreatures(scene);
        QCOMPARE(placed.size(), 12U);
        for (const PlacedCreature& creature : placed) {
            QVERIFY(QLineF(creature.stamp.centre, scene.view.toScreen(Point{})).length() >
                    homeRadius);
            QCOMPARE(subjectAt(scene, creature.stamp.centre),
                     (Subject{Subject::Kind::Thing, creature.id}));
        }
    }

    void labelsNeverOverlapAndTheLargestSiegeHasOne()
    {
        Sample panel = samplePanel();
        for (int area = 0; area < 20; ++area) {
            panel.frame.sieges.push_back({area, {area * 2.0, 0}, 100.0 + area});
        }
        const std::vector<PlacedLabel> labels = placeLabels(sceneOf(panel));
        QVERIFY(labels.size() > 2);
        QCOMPARE(labels.front().text, "F 119");
        for (const PlacedLabel& label : labels) {
            const auto overlaps = [&](const QRectF& box) { return box.intersects(label.box); };
            QCOMPARE(std::ranges::count_if(labels, overlaps, &PlacedLabel::box), 1);
        }
    }

    void noLabelLiesUnderTheEndingOrTheScaleBar()
    {
        Sample panel = samplePanel();
        panel.frame.ending = "Lost";
        const ForestScene scene = sceneOf(panel);
        const QRectF viewport = scene.view.viewport();
        const QRectF ending(viewport.topLeft() + QPointF(8, 38), QSizeF(60, 22));
        const QRectF scaleBar(viewport.bottomLeft() + QPointF(12, -22), QSizeF(80, 12));
        panel.frame.sieges = {{0, scene.view.toGround(ending.bottomLeft() + QPointF(0, 12)), 100},
                              {1, scene.view.toGround(scaleBar.bottomLeft() + QPointF(0, 6)), 50}};
        const std::vector<PlacedLabel> labels = placeLabels(scene);
        QVERIFY(!labels.empty());
        for (const PlacedLabel& label : labels) {
            QVERIFY(!label.box.intersects(ending) && !label.box.intersects(scaleBar));
        }
    }

    void theWitchKeepsHerCaptionOnANarrowMap()
    {
        Sample panel = samplePanel();
        panel.frame.witch = {.position = {-70, 0}, .task = "Inviting an adult salamander"};
        ForestScene scene = sceneOf(panel);
        scene.view = Projection(cameraOn(panel), {0, 0, 200, 300});
        const PlacedLabel caption = placeLabels(scene).at(0);
        QCOMPARE(caption.subject.kind, Subject::Kind::Player);
        QVERIFY(scene.view.viewport().contains(caption.box));
    }

    void theLegendFollowsTheModel()
    {
        ForestFrame frame = samplePanel().frame;
        QVERIFY(keyLabels(frame).contains("stalled"));
        QVERIFY(!keyLabels(frame).contains("leashed"));
        frame.witch.emplace();
        QVERIFY(keyLabels(frame).contains("leashed"));
    }

    void aPileOfCreaturesDoesNotSwellAVectorFile()
    {
        const auto bytesWith = [](int creatures) {
            Sample panel = samplePanel();
            panel.frame.creatures.resize(creatures, panel.frame.creatures.back());
            QPicture recording;
            QPainter painter(&recording);
            paintMapPicture(painter, pictureRect, {.panels = {panel.shown()}}, Theme::light());
            painter.end();
            return recording.size();
        };
        QCOMPARE(bytesWith(5000), bytesWith(10));
    }

    void scaleBarsAreRoundNumbers()
    {
        QCOMPARE(roundStepWithin(168), 100);
        QCOMPARE(roundStepWithin(499), 200);
        QCOMPARE(roundStepWithin(500), 500);
    }
};

SOUNDCHECK_TEST(MapPainterTest)
#include "map_painter_test.moc"

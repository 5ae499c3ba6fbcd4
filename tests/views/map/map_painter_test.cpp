#include "model/knobs/assembly.h"
#include "tests/support/checks.h"
#include "tests/support/scripted_replay.h"
#include "views/map/map_key.h"
#include "views/map/map_layout.h"
#include "views/map/map_painter.h"
#include "views/map/overlay_painter.h"

#include <QPainter>
#include <QPicture>

using namespace soundcheck;

namespace {

constexpr QRect pictureRect(0, 0, 500, 400);

MapPanel samplePanel()
{
    return {
        .name = "current", .frame = ScriptedReplay(shortRun()).frameAt(300), .look = lookOf({})};
}

QImage imageOf(const MapPanel& panel)
{
    QImage image(pictureRect.size(), QImage::Format_RGB32);
    image.fill(Qt::black);
    QPainter painter(&image);
    paintMapPicture(painter, pictureRect, {.panels = {panel}}, Theme::night());
    return image;
}

/// Counts the different pictures that a list of changes to the sample gives, the sample included.
qsizetype differentPictures(const std::vector<std::function<void(MapPanel&)>>& changes)
{
    // The legend is left out, so that only the map itself can make a difference.
    const auto mapOf = [](const MapPanel& panel) { return imageOf(panel).copy(0, 0, 500, 340); };
    QList<QImage> pictures{mapOf(samplePanel())};
    for (const auto& change : changes) {
        MapPanel panel = samplePanel();
        change(panel);
        if (const QImage picture = mapOf(panel); !pictures.contains(picture)) {
            pictures.append(picture);
        }
    }
    return pictures.size();
}

MapScene sceneOf(const MapPanel& panel)
{
    return {panel.frame, panel.look, mapColours(Theme::night(), panel.look),
            Projection(cameraOnAction(std::array{&panel.frame}), pictureRect)};
}

QStringList keyLabels(const Frame& frame)
{
    QStringList labels;
    for (const KeyEntry& entry : keyFor({&frame}, lookOf({}))) {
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
        const std::vector<std::function<void(MapPanel&)>> changes{
            [](MapPanel& panel) { panel.look.glowStrength = 0.1; },
            [](MapPanel& panel) { panel.look.glowReach = 30; },
            [](MapPanel& panel) { panel.look.fogDensity = 0.9; },
            [](MapPanel& panel) { panel.look.showWild = false; },
            [](MapPanel& panel) { panel.look.trails = false; },
            [](MapPanel& panel) { panel.look.glowColour = "#00ffff"; },
            [](MapPanel& panel) { panel.look.partyColour = "#00ffff"; },
            [](MapPanel& panel) { panel.look.enragedColour = "#00ffff"; },
        };
        QCOMPARE(differentPictures(changes), std::ssize(changes) + 1);
    }

    void everyPartOfAFrameShows()
    {
        constexpr Point spot{20, 80};
        std::vector<std::function<void(MapPanel&)>> changes{
            [](MapPanel& panel) { panel.frame.areas[7] = AreaState::Next; },
            [](MapPanel& panel) { panel.frame.areas[7] = AreaState::AfterNext; },
            [](MapPanel& panel) { panel.frame.soundsystems[0].health = 30; },
            [](MapPanel& panel) { panel.frame.sieges[0].value = 999; },
            [](MapPanel& panel) { panel.frame.creatures.back().level = Adult; },
            [](MapPanel& panel) { panel.frame.creatures.back().activity = Activity::Stalled; },
            [](MapPanel& panel) { panel.frame.ending = "Lost in wave 2"; },
            [](MapPanel& panel) { panel.frame.readings = {"2 standing"}; },
            [&](MapPanel& panel) { panel.frame.fights = {{spot, 40}}; },
            [&](MapPanel& panel) { panel.frame.shots = {{spot, {}}}; },
            [&](MapPanel& panel) { panel.frame.popups = {{spot, "−60 s"}}; },
        };
        for (const WitchMark& witch :
             {WitchMark{}, WitchMark{.route = {spot}}, WitchMark{.goal = spot},
              WitchMark{.task = "flying"}, WitchMark{.army = spot}}) {
            changes.emplace_back([=](MapPanel& panel) { panel.frame.witch = witch; });
        }
        for (const Mood mood : {Mood::Asleep, Mood::Restless, Mood::Angry, Mood::Happy}) {
            changes.emplace_back([=](MapPanel& panel) {
                panel.frame.legends = {{.position = spot, .mood = mood, .range = 60}};
            });
        }
        for (const auto state : {CreatureState::Wild, CreatureState::Happy, CreatureState::Leashed,
                                 CreatureState::Dazed}) {
            changes.emplace_back(
                [=](MapPanel& panel) { panel.frame.creatures.back().state = state; });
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
        MapPanel panel = samplePanel();
        panel.frame.creatures.clear();
        for (int place = 0; place < 12; ++place) {
            panel.frame.creatures.push_back(
                {.id = place, .huddle = place, .state = CreatureState::Enraged});
        }
        const MapScene scene = sceneOf(panel);
        const double homeRadius = soundsystemRadius(scene, panel.frame.soundsystems.front());
        const std::vector<PlacedCreature> placed = placeCreatures(scene);
        QCOMPARE(placed.size(), 12U);
        for (const PlacedCreature& creature : placed) {
            QVERIFY(QLineF(creature.stamp.centre, scene.view.toScreen(Point{})).length() >
                    homeRadius);
            QCOMPARE(subjectAt(scene, creature.stamp.centre),
                     (Subject{Subject::Kind::Creature, creature.id}));
        }
    }

    void labelsNeverOverlapAndTheLargestSiegeHasOne()
    {
        MapPanel panel = samplePanel();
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
        MapPanel panel = samplePanel();
        panel.frame.ending = "Lost";
        const MapScene scene = sceneOf(panel);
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
        MapPanel panel = samplePanel();
        panel.frame.witch = {.position = {-70, 0}, .task = "Inviting an adult salamander"};
        MapScene scene = sceneOf(panel);
        scene.view =
            Projection(cameraOnAction(std::array<const Frame*, 1>{&panel.frame}), {0, 0, 200, 300});
        const PlacedLabel caption = placeLabels(scene).at(0);
        QCOMPARE(caption.subject.kind, Subject::Kind::Witch);
        QVERIFY(scene.view.viewport().contains(caption.box));
    }

    void theLegendFollowsTheModel()
    {
        Frame frame = samplePanel().frame;
        QVERIFY(keyLabels(frame).contains("stalled"));
        QVERIFY(!keyLabels(frame).contains("leashed"));
        frame.witch.emplace();
        QVERIFY(keyLabels(frame).contains("leashed"));
    }

    void aPileOfCreaturesDoesNotSwellAVectorFile()
    {
        const auto bytesWith = [](int creatures) {
            MapPanel panel = samplePanel();
            panel.frame.creatures.resize(creatures, panel.frame.creatures.back());
            QPicture recording;
            QPainter painter(&recording);
            paintMapPicture(painter, pictureRect, {.panels = {panel}}, Theme::light());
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

QTEST_MAIN(MapPainterTest)
#include "map_painter_test.moc"

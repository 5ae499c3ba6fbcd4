#include "model/games/coven_rush/knobs/assembly.h"
#include "model/games/coven_rush/world/forest_replay.h"
#include "tests/support/test_list.h"
#include "tests/views/run/scripted_fight.h"
#include "views/games/coven_rush/map/forest_key.h"
#include "views/games/coven_rush/map/map_layout.h"
#include "views/games/coven_rush/map/tokens.h"
#include "views/map/map_key.h"
#include "views/map/map_picture.h"
#include "views/svg/svg_canvas.h"

#include <QPainter>
#include <QTest>
#include <QXmlStreamReader>

#include <cmath>
#include <functional>

using namespace soundcheck;

namespace {

constexpr QRect canvas(0, 0, 640, 440);
constexpr Point witchPlace{120, 120};
constexpr Point nearby{135, 125};

ForestFrame fight()
{
    return ScriptedFight(witchPlace).forestFrame(0);
}

void paint(QPainter& painter, const ForestFrame& frame, double metres, const Theme& theme)
{
    paintMapPicture(painter, canvas, {"", {{"run", 0, neutralFrame(frame), defaultLook()}}}, theme,
                    {.centre = witchPlace, .metres = metres});
}

QImage picture(const ForestFrame& frame, double metres, const Theme& theme = Theme::night())
{
    QImage image(canvas.size(), QImage::Format_RGB32);
    image.fill(theme.card);
    QPainter painter(&image);
    paint(painter, frame, metres, theme);
    return image;
}

/// Those that a glance could tell apart.
int pixelsThatDiffer(const QImage& a, const QImage& b)
{
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        const auto* rowA = reinterpret_cast<const QRgb*>(a.constScanLine(y));
        const auto* rowB = reinterpret_cast<const QRgb*>(b.constScanLine(y));
        for (int x = 0; x < a.width(); ++x) {
            const QRgb p = rowA[x];
            const QRgb q = rowB[x];
            const int gap = p == q ? 0
                                   : std::abs(qRed(p) - qRed(q)) + std::abs(qGreen(p) - qGreen(q)) +
                                         std::abs(qBlue(p) - qBlue(q));
            count += gap > 40 ? 1 : 0;
        }
    }
    return count;
}

using Change = std::function<void(ForestFrame&)>;

/// One for each thing that a frame can say from close by.
std::vector<std::pair<std::string, Change>> everyDetail()
{
    std::vector<std::pair<std::string, Change>> details{
        {"nothing", [](ForestFrame&) {}},
        {"level", [](ForestFrame& it) { it.creatures[0].level = Baby; }},
        {"facing", [](ForestFrame& it) { it.creatures[0].body.facing = {0, 1}; }},
        {"health", [](ForestFrame& it) { it.creatures[0].healthShare = 0.4F; }},
        {"affection", [](ForestFrame& it) { it.creatures[0].body.affection = 0.4F; }},
        {"slowed", [](ForestFrame& it) { it.creatures[0].body.slowed = true; }},
        {"letter", [](ForestFrame& it) { it.closeUp.letters = {{nearby, {30, 0}, 0.5F}}; }},
        {"leash", [](ForestFrame& it) { it.closeUp.leashes = {{nearby, witchPlace, 1}}; }},
        {"height", [](ForestFrame& it) { it.witch->body->height = 1; }},
        {"hits", [](ForestFrame& it) { it.witch->body->hits = 2; }},
        {"knockout", [](ForestFrame& it) { it.witch->body->hits = 0; }},
        {"hurt", [](ForestFrame& it) { it.witch->body->hurt = 1; }},
        {"stagger", [](ForestFrame& it) { it.witch->body->staggered = true; }},
        {"untouchable", [](ForestFrame& it) { it.witch->body->untouchable = true; }},
        {"caption", [](ForestFrame& it) { it.witch->task = "posting guards"; }},
        {"circle",
         [](ForestFrame& it) {
             it.legends = {{.position = {900, 900}, .lair = nearby, .circle = 9}};
         }},
        {"bush",
         [](ForestFrame& it) {
             ForestTerrain terrain = *it.terrain;
             terrain.bushes = {nearby};
             it.terrain = std::make_shared<const ForestTerrain>(terrain);
         }},
    };
    const auto addEach = [&]<typename Kind>(const std::string& name, Kind first, Kind last,
                                            void (*apply)(ForestFrame&, Kind)) {
        for (int kind = static_cast<int>(first); kind <= static_cast<int>(last); ++kind) {
            details.emplace_back(name + std::to_string(kind),
                                 [=](ForestFrame& it) { apply(it, static_cast<Kind>(kind)); });
        }
    };
    addEach(
        "pose", Pose::Napping, Pose::Travelling,
        +[](ForestFrame& it, Pose pose) { it.creatures[0].body.pose = pose; });
    addEach(
        "state", CreatureState::Enraged, CreatureState::Dazed,
        +[](ForestFrame& it, CreatureState state) { it.creatures[0].state = state; });
    addEach(
        "item", ItemMark::Kind::Berry, ItemMark::Kind::Relic,
        +[](ForestFrame& it, ItemMark::Kind kind) { it.closeUp.items = {{kind, nearby}}; });
    addEach(
        "threat", ThreatMark::Kind::Aim, ThreatMark::Kind::Trail,
        +[](ForestFrame& it, ThreatMark::Kind kind) {
            it.closeUp.threats = {{kind, nearby + Point{12, 0}, nearby, 2, 0.5F}};
        });
    return details;
}

ForestFrame changed(const Change& change)
{
    ForestFrame frame = fight();
    change(frame);
    return frame;
}

} // namespace

class CloseUpTest : public QObject {
    Q_OBJECT

private slots:
    void noTwoFiguresLookAlikeAtTheSizeOfAFight()
    {
        std::vector<QImage> tokens;
        for (int figure = 0; figure <= witchFigure; ++figure) {
            QImage& image = tokens.emplace_back(28, 28, QImage::Format_RGB32);
            image.fill(Qt::black);
            QPainter painter(&image);
            painter.setRenderHint(QPainter::Antialiasing);
            paintToken(painter, {figure, Glyph::Wild, {14, 14}, 12},
                       mapColours(Theme::night(), forestLookOf({})));
        }
        for (std::size_t a = 0; a < tokens.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                QVERIFY2(pixelsThatDiffer(tokens[a], tokens[b]) > 80,
                         qPrintable(QString("figures %1 and %2").arg(a).arg(b)));
            }
        }
    }

    void everyDetailLooksLikeNoOtherInBothThemes()
    {
        const auto details = everyDetail();
        for (const Theme* theme : {&Theme::night(), &Theme::light()}) {
            std::vector<QImage> pictures;
            for (const auto& [name, change] : details) {
                pictures.push_back(picture(changed(change), 80, *theme));
                for (std::size_t other = 0; other + 1 < pictures.size(); ++other) {
                    QVERIFY2(pictures.back() != pictures[other],
                             (name + " and " + details[other].first).c_str());
                }
                QVERIFY2(name == "nothing" ||
                             pixelsThatDiffer(pictures.back(), pictures.front()) >= 15,
                         name.c_str());
            }
        }
    }

    void smallThingsWaitUntilTheyAreReadable()
    {
        const QImage plain = picture(fight(), 2000);
        for (const auto& [name, change] : everyDetail()) {
            const bool small = name.starts_with("pose") || name.starts_with("threat") ||
                               name == "letter" || name == "bush" || name == "affection";
            QVERIFY2(!small || picture(changed(change), 2000) == plain, name.c_str());
        }
    }

    void aLegendsBeamShowsFromAfar()
    {
        ForestFrame frame = fight();
        frame.closeUp.threats = {{ThreatMark::Kind::Beam, {-200, 120}, {220, 120}, 1.5F, 0.5F}};
        QVERIFY(pixelsThatDiffer(picture(frame, 2000), picture(fight(), 2000)) > 100);
    }

    void aBodyGrowsAndSettlesWithoutAJump()
    {
        ForestFrame frame = fight();
        frame.creatures[0].state = CreatureState::Enraged;
        const Point place = frame.creatures[0].position;
        const ForestLook look = forestLookOf({});
        std::optional<PlacedCreature> last;
        for (int step = 0; step < 500; ++step) {
            const double metres = 3000 * std::pow(0.99, step);
            const ForestScene scene{frame, look, {}, {{place, {metres, metres}}, canvas}};
            const PlacedCreature placed = placeCreatures(scene).at(0);
            if (last) {
                QVERIFY(std::abs(placed.reach - last->reach) < 0.6);
                QVERIFY(QLineF(placed.stamp.centre, last->stamp.centre).length() < 2);
            }
            if (scene.closeness() == 1) {
                QVERIFY(QLineF(placed.stamp.centre, scene.view.toScreen(place)).length() < 1e-6);
                QVERIFY(placed.reach >= 0.9F * scene.view.scale());
            }
            last = placed;
        }
        QVERIFY(last->reach > 15);
    }

    void anSvgHasVectorsNamesAndTheCloseKey()
    {
        const auto svgAt = [](double metres) {
            return QString::fromStdString(drawSvg({canvas.size(), "map", "map"}, [&](QPainter& it) {
                paint(it, fight(), metres, Theme::light());
            }));
        };
        const QString close = svgAt(50);
        QXmlStreamReader reader(close);
        while (!reader.atEnd()) {
            reader.readNext();
        }
        QVERIFY(!reader.hasError());
        QVERIFY(!close.contains("<image"));
        for (const char* words : {">adult wolf<", ">inviting a wolf<", ">affection<"}) {
            QVERIFY2(close.contains(words), words);
        }
        const QString far = svgAt(2000);
        QVERIFY(!far.contains(">adult wolf<") && !far.contains(">affection<"));
        QVERIFY(far.contains(">soundsystem<"));
    }

    void aModelWithoutBodiesKeepsItsGlyphs()
    {
        const ForestFrame frame = forestOf(ScriptedReplay(shortRun()).frameAt(130));
        QCOMPARE(closenessOf(frame, {{{}, {20, 20}}, canvas}), 0);
        QVERIFY(closeKeyFor({&frame}).empty());
    }
};

SOUNDCHECK_TEST(CloseUpTest)
#include "close_up_test.moc"

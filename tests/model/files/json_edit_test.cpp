#include "model/files/text/json_edit.h"
#include "model/files/text/json_place.h"
#include "tests/support/checks.h"
#include "tests/support/test_list.h"

#include <rapidcheck.h>

using namespace soundcheck;

namespace {

JsonEdit setting(std::vector<std::string> path, const char* json)
{
    return {std::move(path), std::make_optional<Json>(Json::parse(json))};
}

JsonEdit removing(std::vector<std::string> path)
{
    return {std::move(path), std::nullopt};
}

/// Up to four keys, each with a number or another such object.
Json randomObject(int depth)
{
    Json object = Json::object();
    for (const char* key : {"a", "b", "c", "d"}) {
        const int choice = *rc::gen::resize(100, rc::gen::inRange(0, depth > 0 ? 4 : 3));
        if (choice > 0) {
            object[key] = choice == 3 ? randomObject(depth - 1) : Json(choice);
        }
    }
    return object;
}

} // namespace

class JsonEditTest : public QObject {
    Q_OBJECT

private slots:
    void onlyTheValueChanges()
    {
        const std::string before = "\uFEFF{ // why\r\n\t\"A\" : 3e1, /* b */ \"b\": [1,  2],\r\n}";
        QCOMPARE(editedJson(before, {setting({"a"}, "30")}), before);
        QCOMPARE(editedJson(before, {setting({"a"}, "4.5"), setting({"b"}, "[1, 7]")}),
                 "\uFEFF{ // why\r\n\t\"A\" : 4.5, /* b */ \"b\": [1,  7],\r\n}");
    }

    void dottedAndNestedKeysMatchEachOther()
    {
        QCOMPARE(
            editedJson(R"({"a": {"b": 1}, "c.d": 2})",
                       {setting({"a.b"}, "3"), setting({"c", "d"}, "4"), setting({"a.e.f"}, "5")}),
            R"({"a": {"b": 3, "e.f": 5}, "c.d": 4})");
    }

    void aNewKeyIsLaidOutLikeItsNeighbours()
    {
        QCOMPARE(editedJson("{\r\n\t\"a\": 1 // one\r\n}",
                            {setting({"b", "c"}, "[1,2]"), setting({"b", "d"}, "true")}),
                 "{\r\n\t\"a\": 1, // one\r\n\t\"b\": {\r\n\t\t\"c\": [1, 2],\r\n\t\t\"d\": "
                 "true\r\n\t}\r\n}");
        QCOMPARE(editedJson("{\n  \"knobs\": {}\n}", {setting({"knobs", "x.y"}, "1")}),
                 "{\n  \"knobs\": {\n    \"x.y\": 1\n  }\n}");
        QCOMPARE(editedJson("{\n \"a\": 1,\n}", {setting({"b"}, "2")}),
                 "{\n \"a\": 1,\n \"b\": 2,\n}");
    }

    void aRemovedKeyTakesItsLineButNoComment()
    {
        const std::string before = "{\n \"a\": 1, // first\n \"b\": 2,\n \"c\": 3\n}";
        QCOMPARE(editedJson(before, {removing({"b"}), removing({"c"})}),
                 "{\n \"a\": 1 // first\n}");
        QCOMPARE(editedJson(before, {removing({"a"}), removing({"absent"})}),
                 "{\n // first\n \"b\": 2,\n \"c\": 3\n}");
        QCOMPARE(editedJson(R"({"a": [5, 6, 7]})",
                            {removing({"a", "0"}), setting({"a", "3"}, R"({"b": 8})")}),
                 R"({"a": [6, 7, {"b": 8}]})");
    }

    void anyObjectCanBeEditedIntoAnyOther()
    {
        QVERIFY(rc::check([] {
            const Json before = randomObject(2);
            const Json after = randomObject(2);
            for (const int indent : {-1, 0, 2}) {
                const std::string text =
                    editedJson(before.dump(indent), editsBetween(before, after));
                RC_ASSERT(nlohmann::json::parse(text) == nlohmann::json(after));
            }
        }));
    }

    void aRepeatedKeyIsNamedWithItsLine()
    {
        QVERIFY_CONTAINS(errorOf([] { readJsonDocument("{\"a\": 1,\n \"A\": 2}"); }),
                         "line 2, column 2: \"A\" is given twice");
        const JsonDocument noted = readJsonDocument(R"({"_": "one", "_": "two", "a": 1})");
        QCOMPARE(JsonPlace(noted)["a"].number(), 1);
    }
};

SOUNDCHECK_TEST(JsonEditTest)
#include "json_edit_test.moc"

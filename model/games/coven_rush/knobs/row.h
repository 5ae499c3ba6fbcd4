#pragma once

#include "model/games/coven_rush/rules/rules.h"
#include "model/knobs/knob.h"

#include <functional>
#include <type_traits>

namespace soundcheck {

/// A number's or a count's useful range, and then how far typing may go.
struct Span {
    double min = 0;
    double max = 0;
    double step = 0;
    double lowLimit = 0;
    double highLimit = 0;
};

constexpr Span shareSpan{0, 1, 0.05, 0, 1};

/// Where in Rules a knob's value lands.
struct Field {
    std::function<void(Rules&, const Knob&, const KnobValue&)> store;
    std::function<const void*(Rules&)> address;
    bool whole = false;
};

/// A dropdown's options are in the order of its enumeration.
int optionIndex(const Knob& knob, const KnobValue& value);

template <typename Access>
Field fieldAt(Access access)
{
    using Type = std::remove_reference_t<std::invoke_result_t<Access, Rules&>>;
    const auto store = [access](Rules& rules, const Knob& knob, const KnobValue& value) {
        if constexpr (std::is_enum_v<Type>) {
            access(rules) = static_cast<Type>(optionIndex(knob, value));
        } else if constexpr (std::is_same_v<Type, int>) {
            access(rules) = static_cast<int>(std::get<double>(value));
        } else {
            access(rules) = std::get<Type>(value);
        }
    };
    return {store, [access](Rules& rules) { return &access(rules); }, std::is_same_v<Type, int>};
}

/// Names a member of Rules, so that the compiler checks it.
#define FIELD(member) fieldAt([=](Rules& rules) -> auto& { return rules.member; })

/// A knob, with the field that it fills.
struct Row {
    Knob knob;
    Field field;

    Row& help(std::string sentence);
    Row& unit(std::string name);
    Row& basic();
    Row& midRun();
    Row& role(Role value);
    Row& group(ApplyGroup value);
    Row& readBy(std::vector<std::string> models);
    /// Its place in the game's files. The key is the id, unless one is given.
    Row& inFile(std::string file, std::string key = {});
    Row& inTuning(std::string key = {});
    /// `explain` moves the knobs of one bundle together.
    Row& bundle(std::string name);
    /// Makes it a cell of a table, in the row of that entry.
    Row& inTable(std::string table, std::string_view entry, std::string_view column);
};

/// Collects rows. Each starts as an advanced game rule that every model reads.
class KnobTable {
public:
    /// The category and apply group of the rows that follow.
    void category(std::string name, ApplyGroup group = ApplyGroup::Direct);
    /// The models that read the rows that follow.
    void readBy(std::vector<std::string> models) { m_models = std::move(models); }
    void readByAll() { m_models = allModels(); }

    Row& slider(std::string id, std::string label, double value, Span span, Field field);
    Row& toggle(std::string id, std::string label, bool value, Field field);
    Row& dropdown(std::string id, std::string label, std::string value,
                  std::vector<std::string> options, Field field);
    Row& colour(std::string id, std::string label, std::string value, Field field);

    Row& add(Knob knob, Field field);

    const std::vector<Row>& rows() const { return m_rows; }

private:
    static std::vector<std::string> allModels() { return {"siege", "states", "game"}; }

    std::vector<Row> m_rows;
    std::vector<std::string> m_models = allModels();
    std::string m_category;
    ApplyGroup m_group = ApplyGroup::Direct;
};

} // namespace soundcheck

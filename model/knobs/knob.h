#pragma once

#include <map>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace soundcheck {

/// A slider's number, a toggle's state, or a dropdown's option or "#rrggbb" colour.
using KnobValue = std::variant<double, bool, std::string>;
/// Values by knob id. A knob that is left out has its default.
using KnobValues = std::map<std::string, KnobValue, std::less<>>;

enum class Control { Slider, Toggle, Dropdown, Colour, Curve };
enum class Role { GameRule, Player, Assumption, Display };
enum class ApplyGroup {
    LevelConfig,
    WorldKnobs,
    PlayerStats,
    Physics,
    Direct,
    Lighting,
    Fog,
    PostProcess,
};

/// What a change calls for, from least to most work.
enum class Effect { None, Repaint, Rerun, RebuildMap };

/// One row of a registry.
struct Knob {
    std::string id;
    std::string label;
    std::string category;
    Control control = Control::Slider;
    KnobValue defaultValue;
    double min = 0; ///< The slider's useful range.
    double max = 0;
    double step = 0;
    double lowLimit = 0; ///< Typing may go this far.
    double highLimit = 0;
    bool whole = false; ///< A count.
    std::vector<std::string> options;
    std::string unit;
    std::string help;
    ApplyGroup applyGroup = ApplyGroup::Direct;
    Role role = Role::GameRule;
    std::vector<std::string> models; ///< Ids of the models that read it.
    bool advanced = true;
    bool midRun = false;         ///< A branch may change it.
    std::string gameFile;        ///< The game's file that holds it, if any,
    std::string gameKey;         ///< and its path there.
    std::string bundle;          ///< Names the knobs that only make sense together with this one.
    std::string applyGroupName;  ///< The game's own name for its apply group, if it has one.
    bool isRangeGuessed = false; ///< `min` and `max` only size the slider.
    std::string table;  ///< Where knobs come in rows and columns: the table that it is a cell of,
    std::string row;    ///< its entry
    std::string column; ///< and its field.
    Control pointControl = Control::Slider; ///< For a curve, that of the knob which follows it.

    bool isReadBy(std::string_view model) const;
};

Effect effectOf(ApplyGroup group);
std::string_view nameOf(Control control);
std::string_view nameOf(Role role);
std::string_view applyGroupOf(const Knob& knob);

/// The value in the knob's own type and spelling. Text is parsed, whatever its letter case.
/// Throws an InputError that names the knob if the value is not one that it can take.
KnobValue checkedValue(const Knob& knob, const KnobValue& value);

/// As it would be typed after `--set ID=`.
std::string valueText(const KnobValue& value);
/// As a designer reads it: "300 s", "× 1.5", "on".
std::string valueWithUnit(const Knob& knob, const KnobValue& value);

/// The knob's value among `values`, or else its default.
const KnobValue& valueOf(const Knob& knob, const KnobValues& values);
/// `base` with `top` laid over it.
KnobValues overlaid(KnobValues base, const KnobValues& top);

} // namespace soundcheck

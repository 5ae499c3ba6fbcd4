#include "model/files/sheets/units.h"

#include "model/base/text.h"

#include <algorithm>
#include <array>

namespace soundcheck {
namespace {

struct KnownUnit {
    std::string_view spellings; ///< Between spaces. Those of three letters or more may take an s.
    std::string_view base;
    double size;
};

constexpr auto knownUnits = std::to_array<KnownUnit>({
    {" ms msec millisecond ", "s", 0.001},
    {" s sec second ", "s", 1},
    {" min minute ", "s", 60},
    {" h hr hrs hour ", "s", 3600},
    {" cm centimetre centimeter ", "m", 0.01},
    {" m metre meter ", "m", 1},
    {" km kilometre kilometer ", "m", 1000},
    {" × x time factor multiplier ", "×", 1},
    {" % percent ", "%", 1},
    {" k thousand ", "", 1000},
});

struct Measure {
    std::string base;
    double size = 1;
    bool known = false;
};

Measure wordMeasure(std::string_view text)
{
    std::string word(trimmed(text));
    if (word.ends_with('.')) {
        word.pop_back();
    }
    if (word.size() > 3 && word.ends_with('s')) {
        word.pop_back();
    }
    const std::string spaced = " " + word + " ";
    const auto found = std::ranges::find_if(knownUnits, [&](const KnownUnit& unit) {
        return word.find(' ') == std::string::npos &&
               unit.spellings.find(spaced) != std::string_view::npos;
    });
    return found == knownUnits.end() ? Measure{word}
                                     : Measure{std::string(found->base), found->size, true};
}

Measure measureOf(std::string_view unit)
{
    const std::string text = " " + lowerCase(unit == "per cent" ? "%" : unit);
    for (const std::string_view divider : {"/", " per "}) {
        if (const std::size_t at = text.find(divider); at != std::string::npos) {
            const Measure above = wordMeasure(text.substr(0, at));
            const Measure below = wordMeasure(text.substr(at + divider.size()));
            return {above.base + "/" + below.base, above.size / below.size, below.known};
        }
    }
    return wordMeasure(text);
}

} // namespace

bool isKnownUnit(std::string_view unit)
{
    return measureOf(unit).known;
}

std::optional<double> conversion(std::string_view from, std::string_view to)
{
    const Measure given = measureOf(from);
    const Measure wanted = measureOf(to);
    return given.base == wanted.base ? std::optional(given.size / wanted.size) : std::nullopt;
}

} // namespace soundcheck

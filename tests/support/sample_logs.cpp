#include "tests/support/sample_logs.h"

#include "model/base/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace soundcheck {

std::string SampleRun::json() const
{
    std::vector<std::string> samples;
    for (int time = 10; time <= minutes * 60 + 10 && minutes > 0; time += 10) {
        const int creatures = time / 60;
        const int wave = std::max(0, time - 300) / gap;
        samples.push_back(fmt::format(
            R"({{"t": {}, "wave": {}, "standing": {}, "leashed": {}, "parked": 10, "counts": [0, {}, 0, 0], )"
            R"("sieges": [{{"key": "home", "value": {}, "count": 1, "hp": 8000}}], "hits": 3}})",
            time, wave, wave + 1, creatures * gainPerMinute, creatures, wave * 30));
    }
    return fmt::format(R"({{"seed": 77, "build": "v1 · abc", "started": "{}", "interval": {}, {})"
                       "\"samples\": [\n{}]}}",
                       started, interval, extraFields, join(samples, ",\n"));
}

} // namespace soundcheck

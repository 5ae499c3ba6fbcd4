#pragma once

#include "model/lab/comparison.h"

#include <QLocale>
#include <QString>

namespace soundcheck {

/// How a scenario wins over the presets' own values of one knob.
struct ScenarioHold {
    QString reason;
    bool total = false; ///< No run uses a preset's own value. Else only some players set the knob.
    std::optional<KnobValue> value; ///< What every run uses, if that is one value.

    bool operator==(const ScenarioHold&) const = default;
};

/// By knob id.
using ScenarioHolds = std::map<std::string, ScenarioHold, std::less<>>;

ScenarioHolds holdsOf(const ModelDescription& model, const Scenario& scenario,
                      const QLocale& locale);

/// "The quick model does not read this knob.", or nothing if it does.
QString whyUnread(const Knob& knob, const ModelDescription& model);

} // namespace soundcheck

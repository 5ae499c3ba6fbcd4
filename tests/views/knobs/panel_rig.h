#pragma once

#include "tests/views/knobs/knob_fixtures.h"
#include "views/knobs/knob_panel.h"

#include <set>

namespace soundcheck {

/// A knob panel on screen, wired as a document would wire it: each edit comes back as its values.
struct PanelRig {
    explicit PanelRig(const ModelDescription& model = sampleGame())
    {
        QObject::connect(&panel, &KnobPanel::knobEdited, &panel,
                         [this](const std::string& id, const KnobValue& value, int gesture) {
                             ++edits;
                             gestures.insert(gesture);
                             set(overlaid(values, {{id, value}}));
                         });
        QObject::connect(&panel, &KnobPanel::gestureFinished, &panel, [this] { ++finished; });
        panel.setModel(model);
        panel.setColours(1, 0);
        panel.resize(310, 700);
        showActive(panel);
    }

    void set(KnobValues next)
    {
        values = std::move(next);
        panel.setValues(values, baseline);
    }

    template <typename Widget = QWidget>
    Widget* part(const QString& name) const
    {
        return panel.findChild<Widget*>(name);
    }

    bool shows(const QString& name) const { return isShowing(panel, name); }
    double number(const std::string& id) const { return std::get<double>(values.at(id)); }

    KnobValues values;
    KnobValues baseline;
    std::set<int> gestures;
    int edits = 0;
    int finished = 0;
    KnobPanel panel;
};

} // namespace soundcheck

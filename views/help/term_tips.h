#pragma once

#include <QObject>

namespace soundcheck {

/// While it lives, the glossary's terms explain themselves in every window, with no code there:
/// - a label, button, table heading or cell with no tooltip of its own gets one for its terms;
/// - Shift+F1 shows the tooltip of whatever has the focus;
/// - a control with no description for a screen reader gets one when it takes the focus.
class TermTips : public QObject {
public:
    explicit TermTips(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace soundcheck

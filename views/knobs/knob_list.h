#pragma once

#include "views/knobs/knob_row.h"

class QBoxLayout;
class QScrollArea;

namespace soundcheck {

class KnobPicker;

/// For a dialog: a picker, and an editor for each knob picked. It keeps the values itself.
class KnobList : public QWidget {
    Q_OBJECT

public:
    /// A picked knob starts at its value in `before`, which its row marks. The knobs must outlive
    /// the list.
    KnobList(std::vector<const Knob*> choices, KnobValues before, const QString& whenEmpty,
             QWidget* parent);

    /// Returns the knob's row, which it may have had already.
    KnobRow* add(const Knob& knob, const KnobValue& value);
    /// Of every row.
    KnobValues values() const;
    /// As KnobRow::settle(), for every row.
    bool settle();

signals:
    /// A knob was added, removed or given another value.
    void changed();

private:
    struct Line {
        KnobRow* row = nullptr;
        QToolButton* remove = nullptr;
    };

    void pick(const Knob* knob);
    void remove(KnobRow* row);
    void linesChanged();

    KnobValues m_before;
    std::vector<Line> m_lines;
    KnobPicker* m_picker;
    QScrollArea* m_scroll;
    QLabel* m_empty;
    QBoxLayout* m_layout;
};

} // namespace soundcheck

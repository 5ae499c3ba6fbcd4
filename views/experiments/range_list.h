#pragma once

#include "model/lab/experiments/knob_range.h"

#include <QWidget>

class QVBoxLayout;

namespace soundcheck {

class KnobPicker;
class RangeRow;

/// The knobs that an experiment varies, each with its ends, and a field that finds another.
class RangeList : public QWidget {
    Q_OBJECT

public:
    enum class Kind {
        Stepped,  ///< From, to and step.
        Interval, ///< From and to.
    };

    RangeList(Kind kind, QWidget* parent);

    /// Offers the knobs that the model reads, and drops the rows of any that it lacks.
    void setModel(const ModelDescription& model);
    /// Over its whole range, or in place of the row that it has. Both emit changed().
    void add(const std::string& id);
    void setRange(const KnobRange& range);
    void clear();

    bool isEmpty() const { return m_rows.empty(); }
    /// Whether a named player of the model sets one of the knobs.
    bool variesThePlayerOf(const ModelDescription& model) const;
    /// Takes in anything half typed. Throws an InputError if it is refused.
    void commit();
    /// Throws an InputError if one is not a range.
    std::vector<KnobRange> ranges() const;

signals:
    void changed();

private:
    void remove(RangeRow* row);
    void offerKnobs();

    Kind m_kind;
    std::shared_ptr<const Registry> m_registry;
    std::string m_model;
    std::vector<RangeRow*> m_rows;
    QVBoxLayout* m_column;
    KnobPicker* m_picker;
};

} // namespace soundcheck

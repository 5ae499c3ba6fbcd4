#pragma once

#include "model/api/description.h"

#include <QWidget>

class QComboBox;
class QSpinBox;

namespace soundcheck {

/// Makes the common measures of events from menus.
class MeasureBuilder : public QWidget {
    Q_OBJECT

public:
    explicit MeasureBuilder(std::vector<EventType> types, QWidget* parent = nullptr);

signals:
    /// A menu was changed. The name is only a suggestion.
    void built(const soundcheck::OwnMeasure& measure);

private:
    const EventType& type() const;
    const EventField* field() const;
    void listFields();
    void listValues();
    void build();

    std::vector<EventType> m_types;
    QComboBox* m_form;
    QComboBox* m_kind;
    QComboBox* m_field;
    QComboBox* m_value;
    QSpinBox* m_firstWave;
    QSpinBox* m_lastWave;
};

} // namespace soundcheck

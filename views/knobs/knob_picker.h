#pragma once

#include "model/knobs/knob.h"

#include <QLineEdit>

class QCompleter;
class QStringListModel;

namespace soundcheck {

/// Finds a knob by any words of its id, label or help. A click or Down lists them all.
class KnobPicker : public QLineEdit {
    Q_OBJECT

public:
    KnobPicker(const QString& prompt, QWidget* parent);

    /// The knobs must outlive it, or be replaced.
    void setChoices(std::vector<const Knob*> knobs);

signals:
    void picked(const soundcheck::Knob* knob);

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void showMatches();
    void pick(int match);

    std::vector<const Knob*> m_choices;
    std::vector<const Knob*> m_matches;
    QStringListModel* m_lines;
    QCompleter* m_completer;
};

} // namespace soundcheck

#pragma once

#include <QObject>
#include <QTimer>

#include <string>

namespace soundcheck {

/// How an edit was made, which decides what it shares an undo step with.
enum class EditKind {
    Single, ///< Typed, ticked or chosen.
    Step,   ///< A key press or a notch of the wheel.
    Drag,
};

/// Groups edits into gestures: one drag, one run of steps on a knob, or one edit alone.
class Gestures : public QObject {
    Q_OBJECT

public:
    explicit Gestures(QObject* parent = nullptr);

    /// The id of the gesture that this edit belongs to. Any other gesture is finished first.
    /// Ids start at 1 and are never used twice in the program.
    int join(const std::string& knob, EditKind kind);
    void finish();
    /// Keeps later steps out of the open run, as when an undo has come between.
    void interruptSteps();

signals:
    void finished();

private:
    QTimer m_pause;
    int m_id = 0; ///< 0 between gestures.
    std::string m_knob;
    EditKind m_kind = EditKind::Single;
};

} // namespace soundcheck

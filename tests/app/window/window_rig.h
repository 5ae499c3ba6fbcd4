#pragma once

#include "app/window/main_window.h"
#include "tests/app/test_program.h"
#include "views/run/run_viewer.h"
#include "views/verdict/verdict_banner.h"

#include <QTemporaryDir>

#include <stdexcept>

namespace soundcheck {

/// Keeps settings and autosaves in a folder of its own, for as long as it lives.
class PrivateHome {
public:
    PrivateHome();

    QString file(const QString& name) const { return m_folder.filePath(name); }

private:
    QTemporaryDir m_folder;
};

/// Chooses the first model by hand, with no undo step, so that no slow verdict ripens unasked.
Session& withModelByHand(Session& session);

/// The real window, shown and driven as a designer would. Every workspace opens with its model
/// chosen by hand.
class WindowRig {
public:
    explicit WindowRig(QSize size = {1280, 720}, const Game& game = testProgram().games().first(),
                       const Program& program = testProgram());

    /// Waits until no work is left. Throws if that takes too long.
    void settle();
    void waitUntil(const std::function<bool()>& done);

    template <typename Widget>
    Widget* find(const QString& name = {}) const
    {
        auto* found = window.findChild<Widget*>(name);
        if (found == nullptr) {
            throw std::runtime_error("the window has no " + name.toStdString());
        }
        return found;
    }

    RunViewer* viewer() const { return find<RunViewer>(); }
    VerdictBanner* banner() const { return find<VerdictBanner>(); }
    const Comparison& comparison() const { return *session.results.comparison(); }
    double selectedValue(const char* knob) const;

    void trigger(const QString& action) const;
    /// Triggers an action that opens a modal dialog, and has `fill` deal with that dialog.
    void triggerAndAnswer(const QString& action, const std::function<void(QWidget*)>& fill) const;
    /// A shortcut, pressed with the focus on the maps.
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// Without pressing Enter.
    QWidget* beginTyping(const QString& knob, const QString& text) const;
    void typeValue(const QString& knob, const QString& text) const;
    void open(const QString& workspace);
    void saveAs(const QString& workspace);
    /// From one share of the slider's width to another, in several moves.
    void dragSlider(const QString& knob, double from, double to) const;

    Session session;
    MainWindow window;
};

/// Has `fill` deal with the next modal dialog, once it is showing.
void answerNextDialog(const std::function<void(QWidget*)>& fill);
/// The same for several dialogs, one after another.
void answerInTurn(std::vector<std::function<void(QWidget*)>> fills);
/// Answers for a dialog that asks for a line of text or a file's name, and for a question.
std::function<void(QWidget*)> typing(const QString& text);
std::function<void(QWidget*)> clicking(const QString& button);

} // namespace soundcheck

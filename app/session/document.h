#pragma once

#include "model/api/game_list.h"
#include "model/files/workspace/workspace.h"

#include <QObject>
#include <QUndoStack>

namespace soundcheck {

/// What the designer is working on. Every change is an undo step, and what it holds can always run.
class Document : public QObject {
    Q_OBJECT

public:
    /// It opens on the game's first comparison.
    Document(GameList& games, const Game& game, QObject* parent = nullptr);
    ~Document() override;

    const Setup& setup() const { return m_workspace.setup; }
    GameList& games() const { return m_games; }
    const Game& game() const { return *setup().game; }
    const Model& model() const { return setup().model(); }
    /// The one that plays this run, which a bookmark may have kept from a built-in game.
    const Model& modelOf(const RunSpec& spec) const { return m_games.model(spec.model, game()); }
    int selected() const { return m_workspace.selected; }
    const Preset& selectedPreset() const { return setup().presets[selected()]; }
    const Preset& baseline() const { return setup().presets[setup().baseline]; }
    /// The preset that the verdict is about: the last candidate selected, or the only preset.
    const Preset& candidate() const;
    const std::vector<HistoryEntry>& history() const { return m_workspace.history; }
    const Viewpoint& viewpoint() const { return m_workspace.viewpoint; }
    /// Without results, which are not the document's to keep.
    const Workspace& workspace() const { return m_workspace; }
    QUndoStack& undoStack() { return m_undo; }

    /// Changes the setup as one undo step, shared with earlier edits of the same non-zero gesture.
    /// A change that throws an InputError, or could not be run, is refused and leaves no trace.
    bool edit(const QString& text, const std::function<void(Setup&)>& change, int gesture = 0);
    /// Notes a fact that undo must not take back, in the setup and in every step.
    void amend(const std::function<void(Setup&)>& change);
    /// Whether the change that is being announced is an undo or a redo.
    bool isRetracing() const { return m_cause == Cause::UndoOrRedo; }
    /// The steps, and whether any work is unsaved.
    Recovery undoHistory() const;
    void setKnob(int preset, const std::string& id, const KnobValue& value, int gesture = 0);
    void finishGesture();
    bool isMidGesture() const { return m_midGesture; }

    void select(int preset);
    void setViewpoint(const Viewpoint& viewpoint);
    void addHistory(HistoryEntry entry);
    void replaceHistory(int index, HistoryEntry entry);
    /// Starts afresh, with nothing to undo but the steps of the workspace's `recovery`.
    void replace(const Workspace& workspace);

signals:
    void changed(const soundcheck::Setup& before);
    void selectionChanged();
    void viewpointChanged();
    void historyChanged();
    void gestureFinished();
    void refused(const QString& reason);
    void aboutToBeReplaced();
    /// With the results that the workspace held, if any.
    void replaced(const soundcheck::ComparisonPtr& results);
    /// Follows replaced(), for taking up what was going on when the workspace was saved.
    void resumed(const soundcheck::Workspace& workspace);

private:
    class ChangeSetup;
    enum class Cause { UndoOrRedo, Edit, Restoring };

    const ChangeSetup& step(int index) const;
    void restoreUndo(const Recovery& history);
    void apply(const Setup& setup);

    GameList& m_games;
    Workspace m_workspace;
    int m_candidateId = -1;
    bool m_midGesture = false;
    Cause m_cause = Cause::UndoOrRedo;
    QUndoStack m_undo;
};

/// Calls `show` now, and whenever the document is of another game, for as long as `owner` lives.
void followGame(const Document& document, const QObject* owner,
                const std::function<void(const Game&)>& show);

} // namespace soundcheck

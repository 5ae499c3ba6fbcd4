#include "app/session/document.h"

#include "app/session/setup_edits.h"
#include "model/api/game.h"
#include "model/base/error.h"
#include "model/base/names.h"
#include "model/lab/comparison_plan.h"

#include <QScopedValueRollback>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int undoSteps = 500;
constexpr std::size_t historyEntries = 1000;

/// The preset that was added or edited, if it was just one, so that the designer sees the change.
std::optional<int> onlyPresetTouched(const Setup& before, const Setup& after)
{
    std::vector<int> touched;
    for (int index = 0; index < std::ssize(after.presets); ++index) {
        if (std::ranges::count(before.presets, after.presets[index]) == 0) {
            touched.push_back(index);
        }
    }
    return touched.size() == 1 ? std::optional(touched.front()) : std::nullopt;
}

} // namespace

class Document::ChangeSetup : public QUndoCommand {
public:
    using SetupPtr = std::shared_ptr<const Setup>;

    ChangeSetup(Document& document, const QString& text, SetupPtr from, SetupPtr to,
                int gesture = 0)
        : QUndoCommand(text),
          before(std::move(from)),
          after(std::move(to)),
          m_document(document),
          m_gesture(gesture)
    {
    }

    void redo() override { m_document.apply(*after); }
    void undo() override { m_document.apply(*before); }
    int id() const override { return m_gesture != 0 ? m_gesture : -1; }

    bool mergeWith(const QUndoCommand* later) override
    {
        after = static_cast<const ChangeSetup*>(later)->after;
        setObsolete(*after == *before);
        return true;
    }

    // QUndoStack shows its commands only as constants, and amend() changes these.
    mutable SetupPtr before;
    mutable SetupPtr after;

private:
    Document& m_document;
    int m_gesture;
};

Document::Document(GameList& games, const Game& game, QObject* parent)
    : QObject(parent),
      m_games(games),
      m_workspace(openingWorkspace(game))
{
    m_undo.setUndoLimit(undoSteps);
}

Document::~Document()
{
    // The stack signals as it empties, by when its listeners may be gone.
    m_undo.blockSignals(true);
}

const Preset& Document::candidate() const
{
    if (selected() != setup().baseline || setup().presets.size() == 1) {
        return selectedPreset();
    }
    const std::optional<int> last = findById(setup().presets, m_candidateId);
    const int firstOther = setup().baseline == 0 ? 1 : 0;
    return setup().presets[last && last != setup().baseline ? *last : firstOther];
}

bool Document::edit(const QString& text, const std::function<void(Setup&)>& change, int gesture)
{
    Setup next = setup();
    try {
        change(next);
        nameApart(next.presets, &Preset::name);
        planComparison(questionFor(next));
    } catch (const InputError& error) {
        emit refused(QString::fromUtf8(error.what()));
        return false;
    }
    if (next != setup()) {
        const QScopedValueRollback editing(m_cause, Cause::Edit);
        m_undo.push(new ChangeSetup(*this, text, std::make_shared<const Setup>(setup()),
                                    std::make_shared<const Setup>(std::move(next)), gesture));
    }
    return true;
}

const Document::ChangeSetup& Document::step(int index) const
{
    return *static_cast<const ChangeSetup*>(m_undo.command(index));
}

void Document::amend(const std::function<void(Setup&)>& change)
{
    const auto amended = [&](Setup setup) {
        change(setup);
        return std::make_shared<const Setup>(std::move(setup));
    };
    for (int index = 0; index < m_undo.count(); ++index) {
        step(index).before = amended(*step(index).before);
        step(index).after = amended(*step(index).after);
    }
    const QScopedValueRollback editing(m_cause, Cause::Edit);
    apply(*amended(setup()));
}

Recovery Document::undoHistory() const
{
    Recovery history{.unsaved = !m_undo.isClean()};
    for (int index = m_undo.index() - 1; index >= 0; --index) {
        history.undo.push_back({m_undo.text(index).toStdString(), step(index).before});
    }
    for (int index = m_undo.index(); index < m_undo.count(); ++index) {
        history.redo.push_back({m_undo.text(index).toStdString(), step(index).after});
    }
    return history;
}

void Document::restoreUndo(const Recovery& history)
{
    const QScopedValueRollback restoring(m_cause, Cause::Restoring);
    const auto present = std::make_shared<const Setup>(setup());
    const auto push = [this](const UndoStep& named, const auto& from, const auto& to) {
        m_undo.push(new ChangeSetup(*this, QString::fromStdString(named.text), from, to));
    };
    const std::vector<UndoStep>& undo = history.undo;
    const std::vector<UndoStep>& redo = history.redo;
    for (auto index = std::ssize(undo) - 1; index >= 0; --index) {
        push(undo[index], undo[index].setup, index > 0 ? undo[index - 1].setup : present);
    }
    for (std::size_t index = 0; index < redo.size(); ++index) {
        push(redo[index], index > 0 ? redo[index - 1].setup : present, redo[index].setup);
    }
    m_undo.setIndex(m_undo.count() - static_cast<int>(redo.size()));
    history.unsaved ? m_undo.resetClean() : m_undo.setClean();
}

void Document::setKnob(int preset, const std::string& id, const KnobValue& value, int gesture)
{
    m_midGesture = gesture != 0;
    const Knob& knob = model().describe().registry->require(id);
    edit(
        QString::fromStdString(knob.label),
        [&](Setup& next) {
            setKnobs(next, preset, overlaid(next.presets[preset].knobs, {{knob.id, value}}));
        },
        gesture);
}

void Document::finishGesture()
{
    m_midGesture = false;
    emit gestureFinished();
}

void Document::apply(const Setup& setup)
{
    if (m_cause == Cause::Restoring) {
        return;
    }
    m_candidateId = candidate().id;
    const int kept = findById(setup.presets, selectedPreset().id)
                         .value_or(std::min<int>(selected(), setup.presets.size() - 1));
    const Setup before = std::exchange(m_workspace.setup, setup);
    m_workspace.selected = onlyPresetTouched(before, setup).value_or(kept);
    emit changed(before);
}

void Document::select(int preset)
{
    if (preset != selected()) {
        m_candidateId = candidate().id;
        m_workspace.selected = preset;
        emit selectionChanged();
    }
}

void Document::setViewpoint(const Viewpoint& viewpoint)
{
    if (std::exchange(m_workspace.viewpoint, viewpoint) != viewpoint) {
        emit viewpointChanged();
    }
}

void Document::addHistory(HistoryEntry entry)
{
    std::vector<HistoryEntry>& history = m_workspace.history;
    if (history.size() >= historyEntries) {
        history.erase(history.begin());
    }
    history.push_back(std::move(entry));
    // Undo does not take the entry away, so it cannot lead back to what is saved.
    if (!m_undo.isClean()) {
        m_undo.resetClean();
    }
    emit historyChanged();
}

void Document::replaceHistory(int index, HistoryEntry entry)
{
    m_workspace.history.at(index) = std::move(entry);
    emit historyChanged();
}

void Document::replace(const Workspace& workspace)
{
    emit aboutToBeReplaced();
    m_workspace = {.setup = workspace.setup,
                   .selected = workspace.selected,
                   .history = workspace.history,
                   .viewpoint = workspace.viewpoint};
    m_midGesture = false;
    m_undo.clear();
    if (workspace.recovery) {
        restoreUndo(*workspace.recovery);
    }
    emit replaced(workspace.results);
    emit historyChanged();
    emit resumed(workspace);
}

void followGame(const Document& document, const QObject* owner,
                const std::function<void(const Game&)>& show)
{
    show(document.game());
    QObject::connect(&document, &Document::replaced, owner,
                     [&document, show, shown = &document.game()]() mutable {
                         if (std::exchange(shown, &document.game()) != &document.game()) {
                             show(*shown);
                         }
                     });
}

} // namespace soundcheck

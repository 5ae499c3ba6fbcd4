#include "app/session/document.h"

#include "app/session/setup_edits.h"
#include "model/base/error.h"
#include "model/known_models.h"
#include "model/lab/comparison_plan.h"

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
    ChangeSetup(Document& document, const QString& text, Setup after, int gesture)
        : QUndoCommand(text),
          m_document(document),
          m_before(document.setup()),
          m_after(std::move(after)),
          m_gesture(gesture)
    {
    }

    void redo() override { m_document.apply(m_after); }
    void undo() override { m_document.apply(m_before); }
    int id() const override { return m_gesture != 0 ? m_gesture : -1; }

    bool mergeWith(const QUndoCommand* later) override
    {
        m_after = static_cast<const ChangeSetup*>(later)->m_after;
        setObsolete(m_after == m_before);
        return true;
    }

private:
    Document& m_document;
    Setup m_before;
    Setup m_after;
    int m_gesture;
};

Document::Document(QObject* parent) : QObject(parent), m_workspace(openingWorkspace())
{
    m_undo.setUndoLimit(undoSteps);
}

Document::~Document()
{
    // The stack signals as it empties, by when its listeners may be gone.
    m_undo.blockSignals(true);
}

const Model& Document::model() const
{
    return modelById(setup().scenario.model);
}

const Preset& Document::candidate() const
{
    if (selected() != setup().baseline || setup().presets.size() == 1) {
        return selectedPreset();
    }
    const std::optional<int> last = findByColour(setup().presets, m_candidateColour);
    const int firstOther = setup().baseline == 0 ? 1 : 0;
    return setup().presets[last && last != setup().baseline ? *last : firstOther];
}

bool Document::edit(const QString& text, const std::function<void(Setup&)>& change, int gesture)
{
    Setup next = setup();
    try {
        change(next);
        planComparison(requestFor(next));
    } catch (const InputError& error) {
        emit refused(QString::fromUtf8(error.what()));
        return false;
    }
    if (next != setup()) {
        m_undo.push(new ChangeSetup(*this, text, std::move(next), gesture));
    }
    return true;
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
    m_candidateColour = candidate().colour;
    const int kept = findByColour(setup.presets, selectedPreset().colour)
                         .value_or(std::min<int>(selected(), setup.presets.size() - 1));
    const Setup before = std::exchange(m_workspace.setup, setup);
    m_workspace.selected = onlyPresetTouched(before, setup).value_or(kept);
    emit changed(before);
}

void Document::select(int preset)
{
    if (preset != selected()) {
        m_candidateColour = candidate().colour;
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
    emit historyChanged();
}

void Document::replace(const Workspace& workspace)
{
    m_workspace = {.setup = workspace.setup,
                   .selected = workspace.selected,
                   .history = workspace.history,
                   .viewpoint = workspace.viewpoint};
    m_midGesture = false;
    m_undo.clear();
    emit replaced(workspace.results);
    emit historyChanged();
    emit resumed(workspace);
}

} // namespace soundcheck

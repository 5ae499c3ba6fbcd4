#include "app/window/tables/table_window.h"

#include "app/session/document.h"
#include "app/session/setup_edits.h"
#include "app/window/tables/column_source.h"
#include "model/api/game.h"
#include "views/knobs/scenario_hold.h"
#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"
#include "views/tables/table_editor.h"
#include "views/theme/theme.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QShortcut>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr QSize tableWindowSize{1240, 800};

QComboBox* chooser(const char* name, const QString& spoken, QWidget* parent)
{
    constexpr int letters = 18;
    auto* box = new QComboBox(parent);
    box->setObjectName(name);
    box->setAccessibleName(spoken);
    box->setToolTip(spoken);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(letters);
    return box;
}

/// For each knob of the table that the scenario sets, or that no model in use reads.
std::map<std::string, QString, std::less<>> idleReasonsIn(const EntryTable& table,
                                                          const Setup& setup)
{
    const ModelDescription& model = setup.model().describe();
    const ScenarioHolds holds = holdsOf(model, setup.scenario, QLocale());
    const bool anyModel = setup.ripens();
    std::map<std::string, QString, std::less<>> reasons;
    for (const Knob* knob : table.knobs()) {
        if (const auto held = holds.find(knob->id); held != holds.end() && held->second.total) {
            reasons[knob->id] = held->second.reason;
        } else if (!anyModel && !knob->isReadBy(model.id)) {
            reasons[knob->id] = whyUnread(*knob, model);
        }
    }
    return reasons;
}

} // namespace

TableWindow::TableWindow(Document& document, QWidget* owner)
    : QWidget(owner, Qt::Window),
      m_document(document),
      m_tableChoice(chooser("shownTable", tr("Table"), this)),
      m_presetChoice(chooser("tablePreset", tr("The preset to edit"), this)),
      m_editor(new TableEditor({m_tableChoice, m_presetChoice}, this))
{
    setObjectName("tableWindow");
    setWindowTitle(tr("Tables"));
    setAttribute(Qt::WA_DeleteOnClose);
    resizeWithinScreen(*this, tableWindowSize);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_editor);
    addUndoKeys(*this, document.undoStack());
    new QShortcut(QKeySequence::Close, this, this, &QWidget::close);

    for (ColumnSource* source : owner->findChildren<ColumnSource*>()) {
        m_sources << source;
        connect(source, &ColumnSource::changed, this, &TableWindow::refresh);
    }
    connect(&document, &Document::changed, this, &TableWindow::refresh);
    connect(&document, &Document::replaced, this, &TableWindow::refresh);
    connect(&document, &Document::selectionChanged, this, &TableWindow::refresh);
    connect(m_tableChoice, &QComboBox::currentIndexChanged, this, &TableWindow::refresh);
    connect(m_presetChoice, &QComboBox::activated, &document, &Document::select);
    connect(m_editor, &TableEditor::edited, this, &TableWindow::edit);
    connect(m_editor, &TableEditor::measureRequested, this, &TableWindow::measure);
    refresh();
}

const EntryTable* TableWindow::shownTable() const
{
    return m_tables.empty() ? nullptr : &m_tables[m_tableChoice->currentIndex()];
}

/// It opens on the first table that the knob panel leaves to it.
void TableWindow::listTables()
{
    const QSignalBlocker quiet(m_tableChoice);
    const auto& registry = m_document.game().registry;
    if (std::exchange(m_registry, registry) != registry) {
        m_tables = entryTablesOf(registry);
        m_tableChoice->clear();
        m_tableChoice->addItems(QStringList(std::ssize(m_tables)));
        const auto large = std::ranges::find_if(m_tables, &EntryTable::isLarge);
        m_tableChoice->setCurrentIndex(
            large == m_tables.end() ? 0 : static_cast<int>(large - m_tables.begin()));
    }
    for (int index = 0; index < std::ssize(m_tables); ++index) {
        const QString name = QString::fromStdString(m_tables[index].name);
        const int changed = m_tables[index].countChanged(m_document.selectedPreset().knobs,
                                                         m_document.baseline().knobs);
        m_tableChoice->setItemText(
            index, changed == 0 ? name : tr("%1 · %2 changed").arg(name, QString::number(changed)));
    }
}

void TableWindow::listPresets()
{
    m_presetChoice->clear();
    for (const Preset& preset : m_document.setup().presets) {
        const QString name = QString::fromStdString(preset.name);
        m_presetChoice->addItem(
            dotIcon(Theme::current().colour(preset.colour)),
            preset.id == m_document.baseline().id ? tr("%1 · baseline").arg(name) : name);
    }
    m_presetChoice->setCurrentIndex(m_document.selected());
}

void TableWindow::refresh()
{
    listTables();
    listPresets();
    const EntryTable* table = shownTable();
    if (table == nullptr) {
        m_editor->setContents({});
        close(); // The document is now of a game with no tables.
        return;
    }
    TableContents contents{.table = *table,
                           .preset = m_document.selectedPreset(),
                           .baseline = m_document.baseline().knobs,
                           .idleReasons = idleReasonsIn(*table, m_document.setup())};
    for (const ColumnSource* source : std::as_const(m_sources)) {
        if (auto column =
                source != nullptr ? source->column(*table, contents.preset) : std::nullopt) {
            contents.measured.push_back(std::move(*column));
        }
    }
    m_editor->setContents(std::move(contents));
}

void TableWindow::edit(const KnobValues& values, const QString& name)
{
    const auto refusal =
        connect(&m_document, &Document::refused, this, [this](const QString& reason) {
            m_editor->showProblem(tr("Nothing was changed. %1").arg(reason));
        });
    m_document.edit(name, [&, preset = m_document.selected()](Setup& setup) {
        setKnobs(setup, preset, overlaid(setup.presets[preset].knobs, values));
    });
    disconnect(refusal);
}

void TableWindow::measure()
{
    for (ColumnSource* source : std::as_const(m_sources)) {
        if (source != nullptr && source->column(*shownTable(), m_document.selectedPreset())) {
            source->measure(*shownTable(), m_document.selectedPreset());
        }
    }
}

void TableWindow::showKnob(const std::string& id)
{
    const Knob* knob = m_registry->find(id);
    const auto table =
        std::ranges::find(m_tables, knob != nullptr ? knob->table : "", &EntryTable::name);
    if (table != m_tables.end()) {
        m_tableChoice->setCurrentIndex(static_cast<int>(table - m_tables.begin()));
        m_editor->showKnob(*knob);
    }
}

} // namespace soundcheck

#include "app/games/coven_rush/arena/saved_arenas.h"

#include "app/window/dialogs/prompts.h"
#include "model/base/error.h"
#include "model/base/text.h"
#include "model/games/coven_rush/full/bouts/setup.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

#include <algorithm>

namespace soundcheck {
namespace {

/// The command line finds a set-up whatever its letter case, so names differ by more than that.
auto isNamed(const std::string& name)
{
    return [name](const auto& start) { return equalIgnoringCase(start.name, name); };
}

} // namespace

SavedArenas::SavedArenas(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_list(new QComboBox(this)),
      m_save(new QPushButton(tr("&Save…"), this)),
      m_delete(new QPushButton(tr("&Delete"), this))
{
    m_list->setObjectName("savedArenas");
    m_list->setAccessibleName(tr("Set-up"));
    m_list->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_list->setMaxVisibleItems(20);
    m_save->setObjectName("saveArena");
    m_save->setToolTip(tr("Keep this set-up in the workspace"));
    m_delete->setObjectName("deleteArena");
    auto* buttons = new QHBoxLayout;
    for (QPushButton* button : {m_save, m_delete}) {
        button->setAutoDefault(false);
        buttons->addWidget(button);
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(4);
    column->addWidget(m_list);
    column->addLayout(buttons);

    connect(m_list, &QComboBox::activated, this, [this] {
        if (const QVariant place = m_list->currentData(); place.isValid()) {
            choose(ArenaSetup(m_listed[place.toInt()]));
        }
    });
    connect(m_save, &QPushButton::clicked, this, &SavedArenas::save);
    connect(m_delete, &QPushButton::clicked, this, &SavedArenas::remove);
    connect(&document, &Document::changed, this, &SavedArenas::followDocument);
    connect(&document, &Document::replaced, this, &SavedArenas::chooseFirst);
}

void SavedArenas::setDraft(ArenaSetup draft)
{
    m_draft = std::move(draft);
    m_draft.name = m_origin.name;
    showList();
}

ArenaSetup SavedArenas::draft() const
{
    ArenaSetup draft = m_draft;
    if (isEdited()) {
        draft.name.clear();
    }
    return draft;
}

void SavedArenas::chooseFirst()
{
    const std::vector<ArenaSetup> saved = arenasOf(m_document.setup().starts);
    choose(saved.empty() ? arena::examples().front() : saved.front());
}

std::optional<ArenaSetup> SavedArenas::findSaved(const std::string& name) const
{
    const std::vector<ArenaSetup> saved = arenasOf(m_document.setup().starts);
    const auto found = std::ranges::find_if(saved, isNamed(name));
    return found == saved.end() ? std::nullopt : std::optional(*found);
}

bool SavedArenas::isEdited() const
{
    return m_draft != m_origin;
}

void SavedArenas::choose(const ArenaSetup& setup)
{
    m_origin = m_draft = setup;
    showList();
    emit chosen(setup);
}

void SavedArenas::save()
{
    ArenaSetup setup;
    try {
        setup = arena::checked(m_draft);
    } catch (const InputError& error) {
        showProblem(this, QString::fromUtf8(error.what()));
        return;
    }
    const std::string suggestion =
        findSaved(m_origin.name) ? m_origin.name : arena::titleOf(draft());
    const auto name = askForLine(this, tr("Save the set-up"), tr("Its name in the workspace"),
                                 QString::fromStdString(suggestion));
    if (!name) {
        return;
    }
    setup.name = name->simplified().toStdString();
    if (setup.name.empty()) {
        showProblem(this, tr("A set-up needs a name to be saved under."));
        return;
    }
    if (findSaved(setup.name) && !equalIgnoringCase(setup.name, m_origin.name) &&
        ask(this, tr("Replace the set-up of that name?"), tr("Undo will bring it back."),
            {{tr("Replace"), QMessageBox::AcceptRole}, {tr("Cancel"), QMessageBox::RejectRole}}) !=
            QMessageBox::AcceptRole) {
        return;
    }
    m_document.edit(tr("Save an arena set-up"), [&](Setup& document) {
        const auto old = std::ranges::find_if(document.starts, isNamed(setup.name));
        (old == document.starts.end() ? document.starts.emplace_back() : *old) = startOf(setup);
    });
    choose(setup);
}

void SavedArenas::remove()
{
    m_save->setFocus();
    m_document.edit(tr("Delete an arena set-up"), [name = m_origin.name](Setup& document) {
        std::erase_if(document.starts, isNamed(name));
    });
}

void SavedArenas::followDocument(const Setup& before)
{
    if (before.starts == m_document.setup().starts) {
        return;
    }
    // An undo shows in the editor, unless that would overwrite edits made since.
    const std::optional<ArenaSetup> saved = findSaved(m_origin.name);
    if (saved && !isEdited() && *saved != m_origin) {
        choose(*saved);
    } else {
        showList();
    }
}

void SavedArenas::showList()
{
    m_listed = arenasOf(m_document.setup().starts);
    const int savedCount = static_cast<int>(m_listed.size());
    std::ranges::copy(arena::examples(), std::back_inserter(m_listed));
    m_list->clear();
    for (int place = 0; place < std::ssize(m_listed); ++place) {
        const QString name = QString::fromStdString(m_listed[place].name);
        m_list->addItem(place < savedCount ? name : tr("Example: %1").arg(name), place);
    }
    const auto listed = std::ranges::find(m_listed, m_draft);
    if (listed != m_listed.end()) {
        m_list->setCurrentIndex(static_cast<int>(listed - m_listed.begin()));
    } else {
        const bool wasSaved = findSaved(m_origin.name).has_value();
        m_list->insertItem(0, wasSaved ? tr("%1, edited").arg(QString::fromStdString(m_origin.name))
                                       : tr("Not saved"));
        m_list->setCurrentIndex(0);
    }
    m_delete->setEnabled(findSaved(m_origin.name).has_value());
}

} // namespace soundcheck

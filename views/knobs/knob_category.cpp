#include "views/knobs/knob_category.h"

#include "model/knobs/world_knobs.h"
#include "views/knobs/category_header.h"
#include "views/knobs/world_table.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QToolButton>

#include <algorithm>
#include <span>

namespace soundcheck {

KnobCategory::KnobCategory(const std::string& name, const KnobSheet& sheet, QWidget* parent)
    : QWidget(parent),
      m_name(name),
      m_sheet(sheet),
      m_header(new CategoryHeader(name.empty() ? "Knobs" : QString::fromStdString(name), this)),
      m_advanced(quietButton({}, this)),
      m_rows(new QVBoxLayout)
{
    for (const Knob& knob : sheet.model.registry->knobs()) {
        if (knob.category == name) {
            m_entries.push_back({&knob});
        }
    }
    m_advanced->setObjectName(m_header->objectName() + ":advanced");
    m_advanced->setAccessibleName("Advanced knobs of " + m_header->accessibleName());
    m_advanced->setCheckable(true);

    auto* top = new QHBoxLayout;
    top->setContentsMargins(0, 0, 7, 0);
    top->addWidget(m_header);
    top->addWidget(m_advanced);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addLayout(m_rows);

    connect(m_advanced, &QToolButton::clicked, this, &KnobCategory::refreshWanted);
    connect(m_header, &QAbstractButton::clicked, this, [this](bool checked) {
        if (!m_sheet.isFiltering()) {
            m_openUnfiltered = checked;
            emit toggled(checked);
        }
        emit refreshWanted();
    });
}

void KnobCategory::filterChanged()
{
    m_header->setChecked(m_sheet.isFiltering() || m_openUnfiltered);
}

void KnobCategory::setOpen(bool open)
{
    m_openUnfiltered = open;
    filterChanged();
}

int KnobCategory::refresh(int& budget)
{
    const bool open = m_header->isChecked();
    int listed = 0;
    int advanced = 0;
    int changed = 0;
    bool listsWorld = false;
    for (Entry& entry : m_entries) {
        const Listing listing = m_sheet.listingOf(*entry.knob);
        listed += listing != Listing::Hidden ? 1 : 0;
        advanced += listing == Listing::Advanced ? 1 : 0;
        changed += m_sheet.isChanged(*entry.knob) ? 1 : 0;
        const bool shown = open && (listing == Listing::Shown ||
                                    (listing == Listing::Advanced && m_advanced->isChecked()));
        listsWorld = listsWorld || (shown && entry.knob->applyGroup == ApplyGroup::WorldKnobs);
        showRow(entry, shown, budget);
    }
    m_header->setChanged(changed, m_sheet.colour);
    showAdvancedButton(open ? advanced : 0);
    showWorld(listsWorld);
    if (isHidden() != (listed == 0)) {
        setHidden(listed == 0);
    }
    return listed;
}

void KnobCategory::showRow(Entry& entry, bool shown, int& budget)
{
    const bool wasShown = entry.row != nullptr && !entry.row->isHidden();
    if (!shown) {
        if (wasShown) {
            entry.row->hide();
        }
        return;
    }
    if (!wasShown && --budget < 0) {
        return;
    }
    if (entry.row == nullptr) {
        buildRow(entry);
    }
    entry.row->setState(m_sheet.stateOf(*entry.knob, locale()));
    if (!wasShown) {
        entry.row->show();
    }
}

void KnobCategory::buildRow(Entry& entry)
{
    int place = 0;
    QWidget* stopAbove = m_advanced;
    for (const Entry& above : std::span(m_entries.data(), &entry)) {
        if (above.row != nullptr) {
            ++place;
            stopAbove = above.row->tabStops().back();
        }
    }
    entry.row = new KnobRow(*entry.knob, this);
    m_rows->insertWidget(place, entry.row);
    chainTabStops(QWidgetList{stopAbove} + entry.row->tabStops());
    emit rowBuilt(entry.row);
}

void KnobCategory::showWorld(bool shown)
{
    if (shown && m_world == nullptr) {
        m_world = new WorldTable(this);
        layout()->addWidget(m_world);
    }
    if (shown) {
        m_world->setSettings(worldSettingsOf(overlaid(m_sheet.values, m_sheet.scenario.overrides)));
    }
    if (m_world != nullptr) {
        m_world->setVisible(shown);
    }
}

void KnobCategory::showAdvancedButton(int count)
{
    m_advanced->setText(m_advanced->isChecked() ? QString("hide advanced")
                                                : QString("+ %1 advanced").arg(count));
    m_advanced->setVisible(count > 0);
}

KnobRow* KnobCategory::rowOf(const Knob& knob) const
{
    const auto found = std::ranges::find(m_entries, &knob, &Entry::knob);
    return found == m_entries.end() ? nullptr : found->row;
}

QWidgetList KnobCategory::tabStops() const
{
    QWidgetList stops{m_header, m_advanced};
    for (const Entry& entry : m_entries) {
        if (entry.row != nullptr) {
            stops += entry.row->tabStops();
        }
    }
    return stops;
}

} // namespace soundcheck

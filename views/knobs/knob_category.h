#pragma once

#include "views/knobs/knob_sheet.h"

class QBoxLayout;

namespace soundcheck {

class CategoryHeader;
class WorldTable;

/// One collapsible part of the knob panel. A row is built when it is first shown.
class KnobCategory : public QWidget {
    Q_OBJECT

public:
    /// The sheet and its registry must outlive it.
    KnobCategory(const std::string& name, const KnobSheet& sheet, QWidget* parent);

    const std::string& name() const { return m_name; }

    /// Brings it up to date with the sheet. Showing a row spends one of `budget`, and rows past the
    /// budget wait for another call. Returns how many knobs it lists, open or not.
    int refresh(int& budget);
    /// A new filter opens every category, until it is closed again or the filter is cleared.
    void filterChanged();
    /// As it is to be while nothing is filtered.
    void setOpen(bool open);

    /// Null if the knob is not in this category or has not been shown.
    KnobRow* rowOf(const Knob& knob) const;
    /// Those of its header and its rows. Each row joins the tab order as it is built.
    QWidgetList tabStops() const;

signals:
    /// The designer has opened or closed it, while nothing was filtered.
    void toggled(bool open);
    void refreshWanted();
    void rowBuilt(soundcheck::KnobRow* row);

private:
    struct Entry {
        const Knob* knob = nullptr;
        KnobRow* row = nullptr;
    };

    void showRow(Entry& entry, bool shown, int& budget);
    void buildRow(Entry& entry);
    void showWorld(bool shown);
    void showAdvancedButton(int count);

    std::string m_name;
    const KnobSheet& m_sheet;
    std::vector<Entry> m_entries;
    CategoryHeader* m_header;
    QToolButton* m_advanced;
    QBoxLayout* m_rows;
    WorldTable* m_world = nullptr;
    bool m_openUnfiltered = false;
};

} // namespace soundcheck

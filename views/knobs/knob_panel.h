#pragma once

#include "views/knobs/knob_sheet.h"

#include <QTimer>
#include <QWidget>

class QCheckBox;
class QLineEdit;
class QPushButton;
class QScrollArea;

namespace soundcheck {

class KnobCategory;

/// The editors of one preset's knobs, generated from a model's registry.
/// It is passive: it reports edits, and shows the values that it is given.
class KnobPanel : public QWidget {
    Q_OBJECT

public:
    /// By name, whether each category is open. Of those not named, the first few are.
    using OpenCategories = std::map<std::string, bool>;

    explicit KnobPanel(QWidget* parent = nullptr);

    /// Cheap if the registry is the one already shown. Another clears the values and the scenario.
    /// With `anyModel`, it lists the knobs that only the game's other models read too.
    void setModel(const ModelDescription& model, bool anyModel = false);
    /// The preset's own values, and the baseline's. Cheap enough for every tick of a drag.
    void setValues(const KnobValues& values, const KnobValues& baseline);
    /// Slots in the theme's palette.
    void setColours(int preset, int baseline);
    /// What the game's own files say about the knobs, by id. A knob with a note is marked.
    void setDesignersNotes(const std::map<std::string, std::string, std::less<>>& notes);
    /// Locks the knobs that the scenario's overrides and named players set.
    void setScenario(const Scenario& scenario);

    /// Those that the designer has opened or closed, under any model.
    const OpenCategories& openCategories() const { return m_open; }
    void setOpenCategories(OpenCategories categories);

    void focusSearch();
    /// Opens the knob's category, scrolls to it and gives it the focus.
    void showKnob(const std::string& id);

signals:
    /// The value has been checked. Edits with the same gesture id make one undo step.
    void knobEdited(const std::string& id, const soundcheck::KnobValue& value, int gestureId);
    /// Follows the last edit of every gesture, even one of a single edit.
    void gestureFinished();
    /// "Apply to all presets": put this among the scenario's overrides.
    void overrideRequested(const std::string& id, const soundcheck::KnobValue& value);
    /// "Stop overriding": take it out of them.
    void overrideRemoved(const std::string& id);
    /// Show the tables, at this knob's cell unless the id is empty.
    void tableRequested(const std::string& id);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QLayout* makeFilters();
    QLayout* makeTablesButton();
    void showTablesButton();
    void buildCategories();
    bool isOpen(const std::string& category, std::size_t place) const;
    void applyFilters();
    void orderCategories();
    void refresh();
    void refreshWithin(int budget);
    void adopt(KnobRow* row);
    void edit(const Knob& knob, const KnobValue& value, EditKind kind);
    void showMenu(KnobRow* row, const Knob& knob, const QPoint& place);

    KnobSheet m_sheet;
    OpenCategories m_open;
    Gestures m_gestures;
    QTimer m_moreRows;
    QLineEdit* m_search;
    QCheckBox* m_changedOnly;
    QPushButton* m_tables;
    QLabel* m_remark;
    QScrollArea* m_scroll;
    std::vector<KnobCategory*> m_categories;
    bool m_editing = false; ///< Values set meanwhile are the edit's own echo.
};

} // namespace soundcheck

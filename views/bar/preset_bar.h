#pragma once

#include <QWidget>

#include <vector>

class QHBoxLayout;
class QMenu;
class QPushButton;

namespace soundcheck {

struct PresetTab {
    QString name;
    QString notes;
    int colour = 0;
    bool baseline = false;
    bool selected = false;
    bool unsaved = false;

    bool operator==(const PresetTab&) const = default;
};

class PresetChip;

/// A chip for each preset, and the button that adds one. Names shorten as it fills.
class PresetBar : public QWidget {
    Q_OBJECT

public:
    explicit PresetBar(QWidget* parent = nullptr);

    void setTabs(const std::vector<PresetTab>& tabs);
    void setAddMenu(QMenu* menu);

signals:
    void presetSelected(int preset);
    /// Both follow presetSelected().
    void renameRequested();
    void menuRequested(const QPoint& globalPosition);

private:
    void addChip();

    QHBoxLayout* m_row;
    QPushButton* m_add;
    std::vector<PresetChip*> m_chips;
};

} // namespace soundcheck

#pragma once

#include <QObject>

class QSplitter;
class QTabWidget;

namespace soundcheck {

class KnobPanel;

/// Remembers how the window was arranged, and how large each of its tool windows was.
/// A setting that makes no sense, or does not fit this screen, gives way to the default.
class LayoutKeeper : public QObject {
public:
    struct Parts {
        QWidget* window;
        QSplitter* knobsAndCards;
        QSplitter* mapsAndTabs;
        QTabWidget* tabs;
        KnobPanel* knobs;
    };

    /// Gives the parts their default layout. Nothing is read or saved until restore().
    explicit LayoutKeeper(const Parts& parts);

    void restore();
    void save() const;
    /// Forgets all that was saved, and gives every open window its default layout.
    void reset();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void arrangeByDefault();
    void split(int knobsWidth, int mapsPercent);

    Parts m_parts;
    bool m_remembers = false;
    int m_knobsWidth = 0;
    int m_mapsPercent = 0; ///< As last dragged, since either half may be hidden when it is saved.
};

} // namespace soundcheck

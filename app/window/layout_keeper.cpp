#include "app/window/layout_keeper.h"

#include "views/knobs/knob_panel.h"
#include "views/parts/tool_window.h"

#include <QApplication>
#include <QDialog>
#include <QScreen>
#include <QSettings>
#include <QSplitter>
#include <QTabWidget>

namespace soundcheck {
namespace {

constexpr QSize defaultSize{1600, 960};
constexpr int defaultKnobsWidth = 310;
constexpr int defaultMapsPercent = 61;

constexpr const char* geometryKey = "geometry";
constexpr const char* layoutGroup = "layout";
constexpr const char* knobsWidthKey = "layout/knobsWidth";
constexpr const char* mapsPercentKey = "layout/mapsPercent";
constexpr const char* tabKey = "layout/tab";
constexpr const char* openKey = "layout/openCategories";
constexpr const char* closedKey = "layout/closedCategories";
/// On a tool window: the size that it gave itself.
constexpr const char* ownSizeProperty = "ownSize";

/// A named window that stays open beside the main one. Modal dialogs size themselves.
bool isToolWindow(const QObject* object)
{
    const auto* dialog = qobject_cast<const QDialog*>(object);
    return dialog != nullptr && dialog->isWindow() && !dialog->isModal() &&
           !dialog->objectName().isEmpty();
}

QString sizeKeyOf(const QWidget& window)
{
    return "layout/sizes/" + window.objectName();
}

int savedWithin(const char* key, int least, int most, int otherwise)
{
    const int saved = QSettings().value(key).toInt();
    return saved >= least && saved <= most ? saved : otherwise;
}

KnobPanel::OpenCategories savedCategories()
{
    KnobPanel::OpenCategories categories;
    for (const bool open : {true, false}) {
        for (const QString& name : QSettings().value(open ? openKey : closedKey).toStringList()) {
            categories[name.toStdString()] = open;
        }
    }
    return categories;
}

void restoreSize(QWidget& tool)
{
    constexpr QSize smallestUseful{320, 240};
    if (tool.property(ownSizeProperty).isValid()) {
        return;
    }
    tool.setProperty(ownSizeProperty, tool.size());
    const QSize saved = QSettings().value(sizeKeyOf(tool)).toSize();
    if (saved.expandedTo(smallestUseful) == saved) {
        resizeWithinScreen(tool, saved);
    }
}

void saveSize(const QWidget& tool)
{
    const QSize size = tool.isMaximized() ? tool.normalGeometry().size() : tool.size();
    if (size != QSettings().value(sizeKeyOf(tool), tool.property(ownSizeProperty)).toSize()) {
        QSettings().setValue(sizeKeyOf(tool), size);
    }
}

} // namespace

LayoutKeeper::LayoutKeeper(const Parts& parts) : QObject(parts.window), m_parts(parts)
{
    arrangeByDefault();
    connect(parts.knobsAndCards, &QSplitter::splitterMoved, this,
            [this] { m_knobsWidth = m_parts.knobsAndCards->sizes().front(); });
    connect(parts.mapsAndTabs, &QSplitter::splitterMoved, this, [this] {
        const QList<int> heights = m_parts.mapsAndTabs->sizes();
        m_mapsPercent = qRound(100.0 * heights.front() / (heights.front() + heights.back()));
    });
}

void LayoutKeeper::arrangeByDefault()
{
    resizeWithinScreen(*m_parts.window, defaultSize);
    split(defaultKnobsWidth, defaultMapsPercent);
}

void LayoutKeeper::split(int knobsWidth, int mapsPercent)
{
    // A splitter takes sizes that are too large as shares, and gives what is spare to the side
    // that stretches.
    constexpr int pixelsPerPercent = 100;
    m_knobsWidth = knobsWidth;
    m_mapsPercent = mapsPercent;
    m_parts.knobsAndCards->setSizes({knobsWidth, 1});
    m_parts.mapsAndTabs->setSizes(
        {mapsPercent * pixelsPerPercent, (100 - mapsPercent) * pixelsPerPercent});
}

void LayoutKeeper::restore()
{
    m_remembers = true;
    qApp->installEventFilter(this);
    QWidget& window = *m_parts.window;
    const QSettings settings;
    if (window.restoreGeometry(settings.value(geometryKey).toByteArray())) {
        const QSize room = window.screen()->availableSize();
        if (!window.isMaximized() && window.size().boundedTo(room) != window.size()) {
            resizeWithinScreen(window, window.size());
        }
    }
    split(savedWithin(knobsWidthKey, 1, window.width() / 2, defaultKnobsWidth),
          savedWithin(mapsPercentKey, 1, 99, defaultMapsPercent));
    for (int tab = 0; tab < m_parts.tabs->count(); ++tab) {
        if (m_parts.tabs->tabText(tab) == settings.value(tabKey).toString()) {
            m_parts.tabs->setCurrentIndex(tab);
        }
    }
    m_parts.knobs->setOpenCategories(savedCategories());
}

void LayoutKeeper::save() const
{
    if (!m_remembers) {
        return;
    }
    QSettings settings;
    settings.setValue(geometryKey, m_parts.window->saveGeometry());
    settings.setValue(knobsWidthKey, m_knobsWidth);
    settings.setValue(mapsPercentKey, m_mapsPercent);
    settings.setValue(tabKey, m_parts.tabs->tabText(m_parts.tabs->currentIndex()));
    QStringList open;
    QStringList closed;
    for (const auto& [name, isOpen] : m_parts.knobs->openCategories()) {
        (isOpen ? open : closed) << QString::fromStdString(name);
    }
    settings.setValue(openKey, open);
    settings.setValue(closedKey, closed);
    for (const QDialog* tool : m_parts.window->findChildren<QDialog*>()) {
        if (tool->isVisible() && isToolWindow(tool)) {
            saveSize(*tool);
        }
    }
}

void LayoutKeeper::reset()
{
    QSettings().remove(geometryKey);
    QSettings().remove(layoutGroup);
    m_parts.window->setWindowState(Qt::WindowNoState);
    arrangeByDefault();
    m_parts.tabs->setCurrentIndex(0);
    m_parts.knobs->setOpenCategories({});
    for (QDialog* tool : m_parts.window->findChildren<QDialog*>()) {
        if (const QVariant size = tool->property(ownSizeProperty); size.isValid()) {
            tool->setWindowState(Qt::WindowNoState);
            tool->resize(size.toSize());
        }
    }
}

bool LayoutKeeper::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Show && isToolWindow(watched)) {
        restoreSize(*static_cast<QWidget*>(watched));
    } else if (event->type() == QEvent::Hide && watched->property(ownSizeProperty).isValid()) {
        saveSize(*static_cast<QWidget*>(watched));
    }
    return false;
}

} // namespace soundcheck

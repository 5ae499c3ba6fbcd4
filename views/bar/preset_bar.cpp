#include "views/bar/preset_bar.h"

#include "views/help/glossary.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QEvent>
#include <QPainter>
#include <QPushButton>

#include <functional>

namespace soundcheck {

class PresetChip : public QAbstractButton {
public:
    explicit PresetChip(QWidget* parent) : QAbstractButton(parent)
    {
        setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
        setContextMenuPolicy(Qt::CustomContextMenu);
        setCursor(Qt::PointingHandCursor);
        setFocusPolicy(Qt::TabFocus);
    }

    void setTab(const PresetTab& tab)
    {
        if (tab == m_tab) {
            return;
        }
        m_tab = tab;
        QStringList lines{tab.baseline ? PresetBar::tr("%1, the baseline").arg(tab.name)
                                       : tab.name};
        setAccessibleName(lines.front());
        lines << tab.notes << (tab.unsaved ? PresetBar::tr("• Not saved as a preset file.") : "")
              << PresetBar::tr("Click to edit it. Right-click for more.");
        lines.removeAll("");
        setToolTip(plainToolTip(lines.join('\n')) +
                   termsToolTip(tab.baseline ? "baseline" : "preset", nullptr));
        updateGeometry();
        update();
    }

    QSize sizeHint() const override
    {
        const int text = fontMetrics().horizontalAdvance(m_tab.name + suffix());
        return {std::min(widest, textLeft + text + padding), chipHeight};
    }

    QSize minimumSizeHint() const override { return {narrowest, chipHeight}; }

    std::function<void()> onDoubleClick;

protected:
    bool event(QEvent* event) override
    {
        if (event->type() == QEvent::MouseButtonDblClick) {
            onDoubleClick();
            return true;
        }
        return claimsSpace(*event) || QAbstractButton::event(event);
    }

    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = Theme::current();
        const QColor colour = theme.colour(m_tab.colour);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(m_tab.selected ? colour : theme.border, 1.2));
        painter.setBrush(m_tab.selected ? theme.raised : theme.card);
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.6, 0.6, -0.6, -0.6), 6, 6);
        if (hasFocus()) {
            drawFocusFrame(painter, rect().adjusted(2, 2, -2, -2));
        }

        // The ring still marks the baseline when there is no room for the word.
        const QPointF dot(textLeft / 2.0 + 1, height() / 2.0);
        painter.setBrush(Qt::NoBrush);
        painter.setPen(m_tab.baseline ? QPen(colour, 1) : QPen(Qt::NoPen));
        painter.drawEllipse(dot, 7, 7);
        painter.setPen(Qt::NoPen);
        painter.setBrush(colour);
        painter.drawEllipse(dot, 4.5, 4.5);

        const QRect room = rect().adjusted(textLeft, 0, -padding / 3, 0);
        const QString whole = m_tab.name + suffix();
        const bool fits = fontMetrics().horizontalAdvance(whole) <= room.width();
        painter.setPen(theme.text);
        painter.drawText(room, Qt::AlignVCenter | Qt::TextSingleLine,
                         fits ? whole : shortenedTo(room.width()));
    }

private:
    static constexpr int chipHeight = 30;
    static constexpr int textLeft = 26;
    static constexpr int padding = 14;
    static constexpr int narrowest = 56;
    static constexpr int widest = 260;

    QString unsavedMark() const { return m_tab.unsaved ? "  •" : ""; }

    QString suffix() const
    {
        return (m_tab.baseline ? PresetBar::tr("  ·  baseline") : "") + unsavedMark();
    }

    QString shortenedTo(int width) const
    {
        const int left = width - fontMetrics().horizontalAdvance(unsavedMark());
        return fontMetrics().elidedText(m_tab.name, Qt::ElideRight, left) + unsavedMark();
    }

    PresetTab m_tab;
};

PresetBar::PresetBar(QWidget* parent)
    : QWidget(parent),
      m_row(new QHBoxLayout(this)),
      m_add(new QPushButton(tr("+ Preset"), this))
{
    m_row->setContentsMargins({});
    m_row->setSpacing(6);
    m_row->addWidget(m_add);
    m_add->setObjectName("addPreset");
    m_add->setAccessibleName(tr("Add a preset"));
    m_add->setProperty("dropdown", true);
    m_add->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Fixed);
}

void PresetBar::setAddMenu(QMenu* menu)
{
    m_add->setMenu(menu);
}

void PresetBar::addChip()
{
    const int index = static_cast<int>(m_chips.size());
    auto* chip = new PresetChip(this);
    chip->setObjectName(QString("preset%1").arg(index));
    chip->onDoubleClick = [this] { emit renameRequested(); };
    connect(chip, &QAbstractButton::clicked, this, [this, index] { emit presetSelected(index); });
    connect(chip, &QWidget::customContextMenuRequested, this, [this, chip, index] {
        emit presetSelected(index);
        emit menuRequested(chip->mapToGlobal(chip->rect().bottomLeft()));
    });
    m_row->insertWidget(index, chip);
    // Only "after" can be asked for, so the chip goes after the button and then they swap.
    chainTabStops({m_add, chip, m_add});
    m_chips.push_back(chip);
}

void PresetBar::setTabs(const std::vector<PresetTab>& tabs)
{
    while (m_chips.size() < tabs.size()) {
        addChip();
    }
    // Spare chips are hidden rather than deleted, since one may be showing its menu.
    for (std::size_t index = 0; index < m_chips.size(); ++index) {
        m_chips[index]->setVisible(index < tabs.size());
        if (index < tabs.size()) {
            m_chips[index]->setTab(tabs[index]);
        }
    }
}

} // namespace soundcheck

#include "views/run/bot_game_bar.h"

#include "views/parts/small_parts.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QStylePainter>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int widestPicker = 150;

struct Option {
    QString text;
    QVariant value;
};

/// Ends a name that is too long with an ellipsis, where Qt would cut through a letter.
class ElidingBox : public QComboBox {
public:
    using QComboBox::QComboBox;

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QStyleOptionComboBox option;
        initStyleOption(&option);
        const QRect field = style()->subControlRect(QStyle::CC_ComboBox, &option,
                                                    QStyle::SC_ComboBoxEditField, this);
        option.currentText = fontMetrics().elidedText(currentText(), Qt::ElideRight, field.width());
        QStylePainter painter(this);
        painter.drawComplexControl(QStyle::CC_ComboBox, option);
        painter.drawControl(QStyle::CE_ComboBoxLabel, option);
    }
};

/// It refills the list only if that has changed, since the list may be open.
void offer(QComboBox* picker, const std::vector<Option>& options, const QVariant& chosen)
{
    bool same = picker->count() == std::ssize(options);
    for (int index = 0; same && index < picker->count(); ++index) {
        same = picker->itemText(index) == options[index].text &&
               picker->itemData(index) == options[index].value;
    }
    if (!same) {
        picker->clear();
        for (const auto& [text, value] : options) {
            picker->addItem(text, value);
        }
    }
    picker->setCurrentIndex(picker->findData(chosen));
}

} // namespace

BotGameBar::BotGameBar(QWidget* parent)
    : QFrame(parent),
      m_beside(new QCheckBox(tr("beside"), this))
{
    setObjectName("botGameBar");
    setProperty("card", true);
    auto* title = new QLabel(tr("Bot game"), this);
    setTone(title, "heading");
    m_beside->setObjectName("besideBot");
    m_beside->setAccessibleName(tr("Play a second bot or preset side by side"));
    m_beside->setToolTip(m_beside->accessibleName());
    m_beside->setFocusPolicy(Qt::TabFocus);
    connect(m_beside, &QCheckBox::clicked, this, &BotGameBar::chooseSecondSeat);
    auto* leave = new QPushButton(tr("Leave"), this);
    leave->setFocusPolicy(Qt::TabFocus);
    leave->setObjectName("leaveBotGame");
    leave->setAccessibleName(tr("Leave the bot game"));
    connect(leave, &QPushButton::clicked, this, &BotGameBar::leaveRequested);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(16, 3, 4, 3);
    row->setSpacing(4);
    row->addWidget(title);
    row->addSpacing(6);
    m_pickers[0] = addPickers(0, row);
    row->addSpacing(8);
    row->addWidget(m_beside);
    m_pickers[1] = addPickers(1, row);
    row->addStretch();
    row->addWidget(leave);
    chainTabStops({m_pickers[0].bot, m_pickers[0].strategy, m_pickers[0].preset, m_beside,
                   m_pickers[1].bot, m_pickers[1].strategy, m_pickers[1].preset, leave});
}

BotGameBar::Pickers BotGameBar::addPickers(int seat, QLayout* row)
{
    const auto add = [&](const QString& id, const QString& name,
                         const std::function<void(BotSeat&, const QVariant&)>& choose) {
        auto* picker = new ElidingBox(this);
        picker->setObjectName(id + QString::number(seat));
        picker->setAccessibleName(seat == 0 ? name : tr("%1 on the second map").arg(name));
        picker->setToolTip(picker->accessibleName());
        picker->setSizeAdjustPolicy(QComboBox::AdjustToContents);
        picker->setMinimumWidth(70);
        picker->setMaximumWidth(widestPicker);
        picker->view()->setMinimumWidth(widestPicker);
        // A click leaves the space bar meaning "play".
        picker->setFocusPolicy(Qt::TabFocus);
        connect(picker, &QComboBox::activated, this, [this, picker, seat, choose] {
            std::vector<BotSeat> seats = m_seats;
            choose(seats.at(seat), picker->currentData());
            emit seatsChosen(seats);
        });
        row->addWidget(picker);
        return picker;
    };
    return {
        add("bot", tr("Bot"),
            [](BotSeat& it, const QVariant& id) { it.player = id.toString().toStdString(); }),
        add("strategy", tr("Strategy"),
            [](BotSeat& it, const QVariant& id) { it.strategy = id.toString().toStdString(); }),
        add("botPreset", tr("Preset"),
            [](BotSeat& it, const QVariant& id) { it.preset = id.toInt(); }),
    };
}

void BotGameBar::setGame(const ModelDescription& model, const std::vector<Preset>& presets,
                         const std::vector<BotSeat>& seats)
{
    m_seats = seats;
    m_beside->setChecked(seats.size() > 1);
    std::vector<Option> bots;
    std::ranges::transform(model.players, std::back_inserter(bots), [](const Player& player) {
        const QString id = QString::fromStdString(player.id);
        return Option{tr("%1 bot").arg(id), id};
    });
    std::vector<Option> rules;
    std::ranges::transform(presets, std::back_inserter(rules), [](const Preset& preset) {
        return Option{QString::fromStdString(preset.name), preset.id};
    });
    const Knob* knob = strategyKnob(model);
    std::vector<Option> strategies{{tr("own strategy"), QString("")}};
    for (const std::string& option : knob ? knob->options : std::vector<std::string>()) {
        strategies.push_back({QString::fromStdString(option), QString::fromStdString(option)});
    }

    for (std::size_t seat = 0; seat < m_pickers.size(); ++seat) {
        const Pickers& pickers = m_pickers[seat];
        const bool taken = seat < seats.size();
        pickers.bot->setVisible(taken);
        pickers.strategy->setVisible(taken && knob != nullptr);
        pickers.preset->setVisible(taken);
        if (taken) {
            offer(pickers.bot, bots, QString::fromStdString(seats[seat].player));
            offer(pickers.strategy, strategies, QString::fromStdString(seats[seat].strategy));
            offer(pickers.preset, rules, seats[seat].preset);
        }
        if (knob) {
            pickers.strategy->setToolTip(
                plainToolTip(QString::fromStdString(knob->help) +
                             tr(" Its own is the one that the preset sets.")));
        }
    }
}

/// The same bot under another preset or, if there is none, the next bot down.
void BotGameBar::chooseSecondSeat(bool wanted)
{
    std::vector<BotSeat> seats{m_seats.front()};
    if (wanted) {
        BotSeat second = seats.front();
        const QComboBox* presets = m_pickers[0].preset;
        const QComboBox* bots = m_pickers[0].bot;
        const auto another = [](const QComboBox* picker) {
            return picker->itemData(picker->currentIndex() > 0 ? picker->currentIndex() - 1 : 1);
        };
        if (presets->count() > 1) {
            second.preset = another(presets).toInt();
        } else {
            second.player = another(bots).toString().toStdString();
        }
        seats.push_back(second);
    }
    emit seatsChosen(seats);
}

} // namespace soundcheck

#pragma once

#include "model/lab/watching/bot_game.h"

#include <QFrame>

#include <array>

class QCheckBox;
class QComboBox;

namespace soundcheck {

/// Who plays the bot game, by which strategy and under which preset, on one map or two.
class BotGameBar : public QFrame {
    Q_OBJECT

public:
    explicit BotGameBar(QWidget* parent = nullptr);

    /// One seat or two. It asks for nothing.
    void setGame(const ModelDescription& model, const std::vector<Preset>& presets,
                 const std::vector<BotSeat>& seats);

signals:
    void seatsChosen(const std::vector<soundcheck::BotSeat>& seats);
    void leaveRequested();

private:
    struct Pickers {
        QComboBox* bot = nullptr;
        QComboBox* strategy = nullptr;
        QComboBox* preset = nullptr;
    };

    Pickers addPickers(int seat, QLayout* row);
    void chooseSecondSeat(bool wanted);

    std::vector<BotSeat> m_seats;
    std::array<Pickers, 2> m_pickers;
    QCheckBox* m_beside;
};

} // namespace soundcheck

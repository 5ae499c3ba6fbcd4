#pragma once

#include "model/api/description.h"

#include <QWidget>

class QComboBox;

namespace soundcheck {

/// Whose runs a question is put to.
struct RunChoice {
    std::string model;
    std::string player; ///< Empty for a game that names none.
    int seeds = 0;

    bool operator==(const RunChoice&) const = default;
};

class RunChooser : public QWidget {
    Q_OBJECT

public:
    explicit RunChooser(QWidget* parent = nullptr);

    void setChoice(const std::vector<ModelDescription>& models, const RunChoice& choice);

signals:
    void modelChosen(const std::string& id);
    void playerChosen(const std::string& id);
    void seedsChosen(int seeds);

private:
    QComboBox* m_player;
    QComboBox* m_model;
    QComboBox* m_seeds;
};

/// A box for a narrow column, which shortens a long choice rather than widening.
QComboBox* narrowBox(const char* name, const QString& title, QWidget* parent);
/// Each item is its text and its id. An open list that would not change is left as it is.
void showItems(QComboBox* box, const std::vector<std::pair<std::string, std::string>>& items,
               const std::string& chosen);
std::string chosenId(const QComboBox* box);

} // namespace soundcheck

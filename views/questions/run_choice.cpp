#include "views/questions/run_choice.h"

#include "model/base/text.h"
#include "model/lab/wording.h"

#include <QComboBox>
#include <QHBoxLayout>

#include <QAbstractItemView>
#include <set>

namespace soundcheck {

QComboBox* narrowBox(const char* name, const QString& title, QWidget* parent)
{
    auto* box = new QComboBox(parent);
    box->setObjectName(name);
    box->setAccessibleName(title);
    box->setToolTip(title);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return box;
}

void showItems(QComboBox* box, const std::vector<std::pair<std::string, std::string>>& items,
               const std::string& chosen)
{
    bool isSame = box->count() == std::ssize(items);
    for (int index = 0; isSame && index < box->count(); ++index) {
        isSame = box->itemText(index).toStdString() == items[index].first &&
                 box->itemData(index).toString().toStdString() == items[index].second;
    }
    if (!isSame) {
        box->clear();
        for (const auto& [text, id] : items) {
            box->addItem(QString::fromStdString(text), QString::fromStdString(id));
        }
        box->view()->setMinimumWidth(box->view()->sizeHintForColumn(0) + 24);
    }
    box->setCurrentIndex(box->findData(QString::fromStdString(chosen)));
}

std::string chosenId(const QComboBox* box)
{
    return box->currentData().toString().toStdString();
}

RunChooser::RunChooser(QWidget* parent)
    : QWidget(parent),
      m_player(narrowBox("questionPlayer", tr("Player"), this)),
      m_model(narrowBox("questionModel", tr("Model"), this)),
      m_seeds(narrowBox("questionSeeds", tr("Seeds"), this))
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(m_player, 8);
    row->addWidget(m_model, 10);
    row->addWidget(m_seeds, 10);
    connect(m_player, &QComboBox::activated, this,
            [this] { emit playerChosen(chosenId(m_player)); });
    connect(m_model, &QComboBox::activated, this, [this] { emit modelChosen(chosenId(m_model)); });
    connect(m_seeds, &QComboBox::activated, this,
            [this] { emit seedsChosen(m_seeds->currentData().toInt()); });
}

void RunChooser::setChoice(const std::vector<ModelDescription>& models, const RunChoice& choice)
{
    std::vector<std::pair<std::string, std::string>> titles;
    std::vector<std::pair<std::string, std::string>> players;
    std::set<int> counts{choice.seeds};
    for (const ModelDescription& model : models) {
        titles.emplace_back(modelTitle(model), model.id);
        if (model.id == choice.model) {
            for (const Player& player : model.players) {
                players.emplace_back(player.id, player.id);
            }
            for (const int times : {1, 2, 4, 8}) {
                counts.insert(times * model.defaultSeeds);
            }
        }
    }
    std::vector<std::pair<std::string, std::string>> seeds;
    seeds.reserve(counts.size());
    for (const int count : counts) {
        seeds.emplace_back(counted(count, "seed"), std::to_string(count));
    }
    showItems(m_model, titles, choice.model);
    showItems(m_player, players, choice.player);
    showItems(m_seeds, seeds, std::to_string(choice.seeds));
    m_model->setVisible(titles.size() > 1);
    m_player->setVisible(!players.empty());
}

} // namespace soundcheck

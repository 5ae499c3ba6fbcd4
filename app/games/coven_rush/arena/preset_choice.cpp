#include "app/games/coven_rush/arena/preset_choice.h"

#include "app/session/setup_edits.h"
#include "model/files/presets/preset_file.h"
#include "model/studies/study.h"
#include "views/parts/small_parts.h"
#include "views/theme/theme.h"

#include <algorithm>

namespace soundcheck {

PresetChoice::PresetChoice(const Document& document, Usual usual, QWidget* parent)
    : QComboBox(parent),
      m_document(document),
      m_usual(usual)
{
    setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(12);
    setMaxVisibleItems(24);
    connect(this, &QComboBox::activated, this, [this] { m_chosen = currentData(); });
    refresh();
}

void PresetChoice::refresh()
{
    const std::vector<Preset>& own = m_document.setup().presets;
    clear();
    for (const Preset& preset : own) {
        addItem(dotIcon(Theme::current().colour(preset.colour)),
                QString::fromStdString(preset.name), preset.id);
    }
    if (m_usual == Usual::Candidate) {
        addItem(tr("No other"), QString(""));
    }
    insertSeparator(count());
    for (const Preset& preset : m_document.game().presets) {
        if (std::ranges::count(own, preset.name, &Preset::name) == 0) {
            const QString name = QString::fromStdString(preset.name);
            addItem(name, name);
        }
    }
    QVariant usual = QVariant(m_document.baseline().id);
    if (m_usual == Usual::Candidate) {
        usual = own.size() > 1 ? QVariant(m_document.candidate().id) : QVariant(QString(""));
    }
    const int chosen = m_chosen.isValid() ? findData(m_chosen) : -1;
    setCurrentIndex(chosen >= 0 ? chosen : findData(usual));
}

std::optional<Preset> PresetChoice::preset() const
{
    std::vector<Preset> own = m_document.setup().presets;
    const QVariant choice = currentData();
    if (choice.typeId() == QMetaType::Int) {
        return own[findById(own, choice.toInt()).value_or(0)];
    }
    if (choice.toString().isEmpty()) {
        return std::nullopt;
    }
    // Each of the two choices has a spare colour of its own.
    if (m_usual == Usual::Candidate) {
        own.push_back({.colour = freeColour(own)});
    }
    Preset bundled = m_document.game().preset(choice.toString().toStdString());
    bundled.colour = freeColour(own);
    return bundled;
}

} // namespace soundcheck

#include "views/games/coven_rush/arena/setup_editor.h"

#include "model/games/coven_rush/full/bouts/setup.h"
#include "model/games/coven_rush/full/state/buffs.h"
#include "views/games/coven_rush/arena/side_editor.h"
#include "views/parts/small_parts.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>

#include <algorithm>
#include <numeric>

namespace soundcheck {
namespace {

/// Keeps the decimals that were typed, and shows no more than it has.
class NumberBox : public QDoubleSpinBox {
public:
    using QDoubleSpinBox::QDoubleSpinBox;

    QString textFromValue(double value) const override
    {
        return locale().toString(value, 'f', QLocale::FloatingPointShortest);
    }
};

QString buffText(const std::string& giver)
{
    const int species = full::speciesNamed(giver);
    return species < 0 ? QString::fromStdString(giver) : QString::fromUtf8(full::buffName(species));
}

} // namespace

SetupEditor::SetupEditor(QWidget* parent)
    : QWidget(parent),
      m_form(new QFormLayout(this)),
      m_party(new SideEditor(tr("Her party"), "party", this)),
      m_enemies(new SideEditor(tr("The enemies"), "enemies", this))
{
    m_form->setContentsMargins({});
    m_form->setVerticalSpacing(5);
    m_form->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    for (SideEditor* side : {m_party, m_enemies}) {
        m_form->addRow(side);
        connect(side, &SideEditor::edited, this, &SetupEditor::change);
    }
    m_enraged = addTick("enraged", tr("Enraged, rather than wild"));
    addWitchFields();
    addGroundFields();
    setSetup({});
}

void SetupEditor::addWitchFields()
{
    addHeading(tr("The witch"));
    m_movement = addChoice("movement", tr("Movement"));
    m_movement->addItem(tr("Not there"), QString());
    for (const arena::MovementInfo& movement : arena::movements()) {
        m_movement->addItem(QString::fromUtf8(movement.label), QString::fromUtf8(movement.id));
        m_movement->setItemData(m_movement->count() - 1, QString::fromUtf8(movement.help),
                                Qt::ToolTipRole);
    }
    m_movement->setMaxVisibleItems(m_movement->count());
    m_pace = addNumber("pace", tr("Pace"), tr("% of her speed"), 0, 100);
    m_pace->setSingleStep(5);
    m_invites = addTick("invites", tr("Throws letters"));
    m_endlessHits = addTick("endlessHits", tr("Cannot be knocked out"));
    m_firstMove = addTick("firstMove", tr("End with the first charge or leap"));

    m_buffButton = new QPushButton(tr("Add or remove"), this);
    m_buffButton->setObjectName("buffs");
    m_buffButton->setAccessibleName(tr("Add or remove a buff"));
    m_buffButton->setAutoDefault(false);
    m_buffButton->setProperty("dropdown", true);
    m_buffButton->setMenu(new QMenu(m_buffButton));
    m_buffButton->menu()->setToolTipsVisible(true);
    connect(m_buffButton->menu(), &QMenu::aboutToShow, this, &SetupEditor::fillBuffMenu);
    m_form->addRow(tr("Buffs"), m_buffButton);
    m_buffList = plainLabel({}, this);
    setTone(m_buffList, "muted");
    m_form->addRow(m_buffList);
}

void SetupEditor::addGroundFields()
{
    addHeading(tr("The ground"));
    m_layout = addChoice("layout", tr("Enemies start"));
    m_layout->addItems({tr("In a line"), tr("On a ring"), tr("Scattered")});
    m_distance = addNumber("distance", tr("Distance"), tr(" m"), arena::shortestDistance,
                           arena::longestDistance);
    m_areaRadius = addNumber("areaRadius", tr("Area's radius"), tr(" m"), 0, arena::widestArea);
    m_areaRadius->setSpecialValueText(tr("No end"));
    m_areaRadius->setSingleStep(5);
    m_areaRadius->setToolTip(
        plainToolTip(tr("Wild creatures give up the chase a little way beyond their area.")));
    m_timeCap =
        addNumber("timeCap", tr("Time cap"), tr(" s"), arena::shortestCap, arena::longestCap);
    m_timeCap->setSingleStep(10);
}

void SetupEditor::addHeading(const QString& text)
{
    QLabel* heading = plainLabel(text, this);
    setTone(heading, "heading");
    heading->setContentsMargins(0, 8, 0, 0);
    m_form->addRow(heading);
}

QComboBox* SetupEditor::addChoice(const char* id, const QString& label)
{
    auto* box = new QComboBox(this);
    box->setObjectName(id);
    box->setAccessibleName(label);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    ignoreStrayWheel(box);
    m_form->addRow(label, box);
    connect(box, &QComboBox::activated, this, &SetupEditor::change);
    return box;
}

QDoubleSpinBox* SetupEditor::addNumber(const char* id, const QString& label, const QString& unit,
                                       double least, double most)
{
    auto* box = new NumberBox(this);
    box->setObjectName(id);
    box->setAccessibleName(label);
    box->setRange(least, most);
    box->setSuffix(unit);
    box->setKeyboardTracking(false);
    ignoreStrayWheel(box);
    m_form->addRow(label, box);
    connect(box, &QDoubleSpinBox::valueChanged, this, &SetupEditor::change);
    return box;
}

QCheckBox* SetupEditor::addTick(const char* id, const QString& label)
{
    auto* box = new QCheckBox(label, this);
    box->setObjectName(id);
    m_form->addRow(box);
    connect(box, &QCheckBox::clicked, this, &SetupEditor::change);
    return box;
}

void SetupEditor::fillBuffMenu()
{
    QMenu* menu = m_buffButton->menu();
    menu->clear();
    for (auto held = m_buffs.begin(); held != m_buffs.end(); ++held) {
        if (std::find(m_buffs.begin(), held, *held) == held) {
            menu->addAction(tr("Remove %1").arg(withoutMnemonic(buffText(*held))), this,
                            [this, index = held - m_buffs.begin()] {
                                m_buffs.erase(m_buffs.begin() + index);
                                change();
                            });
        }
    }
    menu->addSeparator();
    std::array<int, allSpecies.size()> givers{};
    std::iota(givers.begin(), givers.end(), 0);
    std::ranges::sort(givers, {}, full::buffName);
    for (const int species : givers) {
        const std::string giver(allSpecies[species].name);
        QAction* add = menu->addAction(
            tr("%1 (%2)").arg(buffText(giver), QString::fromStdString(giver)), this, [this, giver] {
                m_buffs.push_back(giver);
                change();
            });
        add->setToolTip(QString::fromUtf8(full::buffEffect(species)));
    }
}

void SetupEditor::setSetup(const ArenaSetup& setup)
{
    const QSignalBlocker quiet(this);
    m_party->setSide(setup.party);
    m_enemies->setSide(setup.enemies);
    m_enraged->setChecked(setup.enraged);
    m_movement->setCurrentIndex(
        std::max(0, m_movement->findData(QString::fromStdString(setup.movement))));
    m_pace->setValue(100 * setup.pace);
    m_invites->setChecked(setup.invites);
    m_endlessHits->setChecked(setup.endlessHits);
    m_firstMove->setChecked(setup.firstMoveOnly);
    m_buffs = setup.buffs;
    m_layout->setCurrentIndex(static_cast<int>(setup.layout));
    m_distance->setValue(setup.distance);
    m_areaRadius->setValue(setup.areaRadius);
    m_timeCap->setValue(setup.timeCap);
    showWhatApplies();
}

ArenaSetup SetupEditor::setup() const
{
    ArenaSetup setup{.party = m_party->side(),
                     .enemies = m_enemies->side(),
                     .enraged = m_enraged->isChecked(),
                     .layout = static_cast<ArenaLayout>(m_layout->currentIndex()),
                     .distance = m_distance->value(),
                     .areaRadius = m_areaRadius->value(),
                     .timeCap = m_timeCap->value(),
                     .movement = m_movement->currentData().toString().toStdString(),
                     .pace = m_pace->value() / 100};
    if (arena::hasWitch(setup)) {
        setup.invites = m_invites->isChecked() && !setup.enraged;
        setup.endlessHits = m_endlessHits->isChecked();
        setup.firstMoveOnly = m_firstMove->isChecked();
        setup.buffs = m_buffs;
    }
    return setup;
}

void SetupEditor::change()
{
    showWhatApplies();
    emit edited();
}

void SetupEditor::showWhatApplies()
{
    const ArenaSetup now = setup();
    const bool witch = arena::hasWitch(now);
    m_form->setRowVisible(m_pace,
                          witch && arena::movementNamed(now.movement) == arena::Movement::Circle);
    m_form->setRowVisible(m_invites, witch && !now.enraged);
    for (QWidget* field : QWidgetList{m_endlessHits, m_firstMove, m_buffButton}) {
        m_form->setRowVisible(field, witch);
    }
    QStringList buffs;
    std::ranges::transform(now.buffs, std::back_inserter(buffs), buffText);
    m_buffList->setText(buffs.join(", "));
    m_form->setRowVisible(m_buffList, !buffs.isEmpty());
    m_movement->setToolTip(m_movement->currentData(Qt::ToolTipRole).toString());
    chainTabStops(m_party->tabStops() + m_enemies->tabStops() +
                  QWidgetList{m_enraged, m_movement, m_pace, m_invites, m_endlessHits, m_firstMove,
                              m_buffButton, m_layout, m_distance, m_areaRadius, m_timeCap});
}

} // namespace soundcheck

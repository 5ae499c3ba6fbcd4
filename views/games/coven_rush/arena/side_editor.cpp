#include "views/games/coven_rush/arena/side_editor.h"

#include "model/games/coven_rush/full/bouts/setup.h"
#include "model/games/coven_rush/rules/bestiary.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QEvent>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>

#include <algorithm>

namespace soundcheck {
namespace {

constexpr int countWidth = 56;
constexpr int levelWidth = 98;

class WheelGuard : public QObject {
public:
    using QObject::QObject;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus()) {
            return false;
        }
        event->ignore();
        return true;
    }
};

QString textOf(std::string_view words)
{
    return QString::fromUtf8(words);
}

void fillSpecies(QComboBox* box)
{
    auto kinds = full::bestiary;
    std::ranges::sort(kinds, {}, &full::SpeciesKind::name);
    for (const full::SpeciesKind& kind : kinds) {
        box->addItem(textOf(kind.name));
        const auto& attack =
            full::attackKinds[full::attackOf(full::speciesNamed(kind.name), Young)];
        box->setItemData(box->count() - 1,
                         QObject::tr("A %1, with a %2")
                             .arg(textOf(full::archetypeNames[static_cast<int>(kind.archetype)]),
                                  textOf(attack.name)),
                         Qt::ToolTipRole);
    }
    box->setMaxVisibleItems(16);
}

} // namespace

void ignoreStrayWheel(QWidget* field)
{
    field->setFocusPolicy(Qt::StrongFocus);
    field->installEventFilter(new WheelGuard(field));
}

SideEditor::SideEditor(const QString& title, QString id, QWidget* parent)
    : QWidget(parent),
      m_title(title),
      m_id(std::move(id)),
      m_add(quietButton(tr("+ Add"), this)),
      m_column(new QVBoxLayout(this))
{
    QLabel* heading = plainLabel(title, this);
    setTone(heading, "heading");
    m_add->setObjectName(m_id + "Add");
    m_add->setAccessibleName(tr("%1: add a group").arg(title));
    connect(m_add, &QToolButton::clicked, this, &SideEditor::addGroup);
    auto* top = new QHBoxLayout;
    top->addWidget(heading, 1);
    top->addWidget(m_add);
    m_column->setContentsMargins({});
    m_column->setSpacing(3);
    m_column->addLayout(top);
}

SideEditor::Row SideEditor::makeRow()
{
    auto* frame = new QWidget(this);
    const Row row{frame, new QSpinBox(frame), new QComboBox(frame), new QComboBox(frame),
                  quietButton("✕", frame)};
    row.count->setRange(1, arena::mostOnASide);
    row.count->setKeyboardTracking(false);
    for (const Level level : {Baby, Young, Adult, Legend}) {
        row.level->addItem(textOf(levelNames[level]));
    }
    fillSpecies(row.species);
    row.count->setFixedWidth(countWidth);
    row.level->setFixedWidth(levelWidth);
    row.species->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    const int index = static_cast<int>(m_rows.size());
    auto* line = new QHBoxLayout(frame);
    line->setContentsMargins({});
    line->setSpacing(3);
    const auto place = [&](QWidget* field, const char* id, const QString& what, int stretch) {
        field->setObjectName(QString("%1%2%3").arg(m_id, id).arg(index));
        field->setAccessibleName(tr("%1, group %2: %3").arg(m_title).arg(index + 1).arg(what));
        ignoreStrayWheel(field);
        line->addWidget(field, stretch);
    };
    place(row.count, "Count", tr("count"), 0);
    place(row.level, "Level", tr("level"), 0);
    place(row.species, "Species", tr("species"), 1);
    place(row.remove, "Remove", tr("remove"), 0);
    m_column->addWidget(frame);

    connect(row.count, &QSpinBox::valueChanged, this, &SideEditor::edited);
    connect(row.level, &QComboBox::currentIndexChanged, this, &SideEditor::edited);
    connect(row.species, &QComboBox::currentIndexChanged, this, &SideEditor::edited);
    connect(row.remove, &QToolButton::clicked, this, [this, index] { removeGroup(index); });
    return row;
}

void SideEditor::setSide(const std::vector<ArenaGroup>& side)
{
    const QSignalBlocker quiet(this);
    while (m_rows.size() < side.size()) {
        m_rows.push_back(makeRow());
    }
    m_shown = side.size();
    for (std::size_t index = 0; index < m_rows.size(); ++index) {
        const Row& row = m_rows[index];
        row.frame->setVisible(index < m_shown);
        if (index < m_shown) {
            row.count->setValue(side[index].count);
            row.level->setCurrentIndex(side[index].level);
            row.species->setCurrentText(QString::fromStdString(side[index].species));
        }
    }
}

std::vector<ArenaGroup> SideEditor::side() const
{
    std::vector<ArenaGroup> groups;
    groups.reserve(m_shown);
    for (const Row& row : std::span(m_rows).first(m_shown)) {
        groups.push_back({row.species->currentText().toStdString(),
                          static_cast<Level>(row.level->currentIndex()), row.count->value()});
    }
    return groups;
}

QWidgetList SideEditor::tabStops() const
{
    QWidgetList stops{m_add};
    for (const Row& row : m_rows) {
        stops << row.count << row.level << row.species << row.remove;
    }
    return stops;
}

void SideEditor::addGroup()
{
    std::vector<ArenaGroup> groups = side();
    groups.push_back({groups.empty() ? "fox" : groups.back().species, Young, 1});
    setSide(groups);
    m_rows[m_shown - 1].species->setFocus();
    emit edited();
}

void SideEditor::removeGroup(int index)
{
    std::vector<ArenaGroup> groups = side();
    groups.erase(groups.begin() + index);
    m_add->setFocus();
    setSide(groups);
    emit edited();
}

} // namespace soundcheck

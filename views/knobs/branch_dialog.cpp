#include "views/knobs/branch_dialog.h"

#include "model/base/text.h"
#include "views/knobs/knob_list.h"
#include "views/parts/small_parts.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QLabel>

#include <algorithm>
#include <cmath>

namespace soundcheck {
namespace {

/// The commonest knobs are listed from the start, so that most branches need no search.
constexpr int mostListedAtFirst = 6;

KnobValues valuesAt(const RunSpec& run, double time)
{
    std::vector<KnobChange> changes = run.branch;
    std::ranges::stable_sort(changes, {}, &KnobChange::time);
    KnobValues values = run.knobs;
    for (const KnobChange& change : changes) {
        if (change.time <= time) {
            values[change.id] = change.value;
        }
    }
    return values;
}

std::vector<const Knob*> midRunKnobs(const ModelDescription& model)
{
    std::vector<const Knob*> knobs;
    for (const Knob& knob : model.registry->knobs()) {
        if (knob.midRun && knob.isReadBy(model.id)) {
            knobs.push_back(&knob);
        }
    }
    return knobs;
}

} // namespace

BranchDialog::BranchDialog(const ModelDescription& model, const RunSpec& run, double time,
                           QWidget* parent)
    : QDialog(parent),
      m_registry(model.registry),
      m_time(time),
      m_before(valuesAt(run, time))
{
    const QString clock = QString::fromStdString(clockTime(time, time == std::floor(time) ? 0 : 1));
    setObjectName("branchDialog");
    setWindowTitle("Branch at " + clock);

    m_hint = plainLabel("The run stays the same up to " + clock +
                            ", then goes on with the values that you change here.",
                        this);
    m_hint->setObjectName("branchHint");
    const std::vector<const Knob*> knobs = midRunKnobs(model);
    m_list = new KnobList(knobs, m_before, "Add the knobs to change.", this);
    int listed = 0;
    for (const Knob* knob : knobs) {
        if (!knob->advanced && listed++ < mostListedAtFirst) {
            m_list->add(*knob, valueOf(*knob, m_before));
        }
    }

    QDialogButtonBox* buttons = dialogButtons("Branch", this);
    auto* layout = new QVBoxLayout(this);
    layout->setSpacing(10);
    layout->addWidget(m_hint);
    layout->addWidget(m_list, 1);
    layout->addWidget(buttons);
    resize(430, 500);
}

std::vector<KnobChange> BranchDialog::changes() const
{
    std::vector<KnobChange> changes;
    for (const auto& [id, value] : m_list->values()) {
        if (value != m_registry->valueIn(m_before, id)) {
            changes.push_back({m_time, id, value});
        }
    }
    return changes;
}

void BranchDialog::accept()
{
    if (!m_list->settle()) {
        return;
    }
    if (changes().empty()) {
        m_hint->setText("A branch needs at least one changed knob, or it is the same run.");
        setTone(m_hint, "warning");
        return;
    }
    QDialog::accept();
}

} // namespace soundcheck

#include "views/games/coven_rush/files/import_dialog.h"

#include "views/parts/small_parts.h"
#include "views/parts/tool_window.h"
#include "views/report/report_preview.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialogButtonBox>
#include <QLabel>
#include <QLineEdit>

namespace soundcheck {
namespace {

constexpr QSize importDialogSize{880, 640};

} // namespace

ImportDialog::ImportDialog(Report account, const QString& name, bool canLink, QWidget* parent)
    : QDialog(parent),
      m_name(new QLineEdit(name, this)),
      m_linked(new QCheckBox("Run again whenever the &files are saved", this)),
      m_baseline(new QCheckBox("Make it the &baseline, with a copy to edit", this))
{
    setObjectName("importDialog");
    setWindowTitle("Import");
    m_name->setObjectName("importName");
    m_name->setAccessibleName("The preset's name");
    m_linked->setObjectName("importLinked");
    m_linked->setChecked(canLink);
    m_linked->setEnabled(canLink);
    m_baseline->setObjectName("importBaseline");
    auto* caption = new QLabel("&Name", this);
    caption->setBuddy(m_name);
    auto* preview = new ReportPreview(this);
    preview->setReport(std::move(account));

    auto* choices = new QHBoxLayout;
    choices->setSpacing(12);
    choices->addWidget(caption);
    choices->addWidget(m_name, 1);
    choices->addWidget(m_linked);
    choices->addWidget(m_baseline);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(10);
    column->addWidget(preview, 1);
    column->addLayout(choices);
    column->addWidget(dialogButtons("Import", this));
    resizeWithinScreen(*this, importDialogSize);
    m_name->setFocus();
}

QString ImportDialog::name() const
{
    return m_name->text().trimmed();
}

bool ImportDialog::staysLinked() const
{
    return m_linked->isChecked();
}

bool ImportDialog::becomesBaseline() const
{
    return m_baseline->isChecked();
}

} // namespace soundcheck

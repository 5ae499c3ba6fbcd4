#include "views/files/repository_dialog.h"

#include "model/base/text.h"
#include "views/parts/small_parts.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace soundcheck {
namespace {

constexpr int dialogWidth = 620;

QPushButton* addRow(QGridLayout* grid, const QString& caption, QLineEdit* field)
{
    const int row = grid->rowCount();
    auto* label = new QLabel(caption);
    label->setBuddy(field);
    field->setAccessibleName(QString(caption).remove('&'));
    auto* browse = new QPushButton("Choose…");
    browse->setAccessibleName("Choose the " + field->accessibleName().toLower());
    browse->setAutoDefault(false);
    grid->addWidget(label, row, 0);
    grid->addWidget(field, row, 1);
    grid->addWidget(browse, row, 2);
    return browse;
}

} // namespace

RepositoryDialog::RepositoryDialog(const VersionSource& source, bool inUse, QWidget* parent)
    : QDialog(parent),
      m_repository(new QLineEdit(QString::fromStdString(source.repository))),
      m_files(new QLineEdit(QString::fromStdString(join(source.files, "; "))))
{
    setObjectName("repositoryDialog");
    setWindowTitle("Rule versions from git");
    m_repository->setObjectName("repository");
    m_repository->setPlaceholderText("Any folder in the game's repository");
    m_files->setObjectName("repositoryFiles");
    m_files->setPlaceholderText("tuning.json and the files beside it");

    auto* grid = new QGridLayout(this);
    grid->setSpacing(10);
    grid->addWidget(plainLabel("Each commit that changed a modelled value becomes a version. Only "
                               "the history is read, and nothing in the repository is touched.",
                               this),
                    0, 0, 1, 3);
    connect(addRow(grid, "&Repository", m_repository), &QPushButton::clicked, this,
            &RepositoryDialog::browseForRepository);
    connect(addRow(grid, "Config &files", m_files), &QPushButton::clicked, this,
            &RepositoryDialog::browseForFiles);

    QDialogButtonBox* buttons = dialogButtons("Draw the curve", this);
    if (inUse) {
        QPushButton* bundled =
            buttons->addButton("Back to the &bundled versions", QDialogButtonBox::ResetRole);
        bundled->setObjectName("bundledVersions");
        connect(bundled, &QPushButton::clicked, this, [this] {
            m_repository->clear();
            accept();
        });
    }
    grid->addWidget(buttons, grid->rowCount(), 0, 1, 3);
    resize(dialogWidth, sizeHint().height());
    m_repository->setFocus();
}

std::optional<VersionSource> RepositoryDialog::source() const
{
    QString folder = m_repository->text().trimmed();
    if (folder.isEmpty()) {
        return std::nullopt;
    }
    if (folder.startsWith("~/")) {
        folder.replace(0, 1, QDir::homePath());
    }
    VersionSource source{QDir(folder).absolutePath().toStdString(),
                         split(m_files->text().toStdString(), ';')};
    std::erase(source.files, "");
    return source;
}

void RepositoryDialog::browseForRepository()
{
    const QString folder =
        QFileDialog::getExistingDirectory(this, "The game's repository", m_repository->text());
    if (!folder.isEmpty()) {
        m_repository->setText(folder);
    }
}

void RepositoryDialog::browseForFiles()
{
    QStringList paths = QFileDialog::getOpenFileNames(this, "Config files", m_repository->text(),
                                                      "JSON (*.json);;All files (*)");
    if (paths.isEmpty()) {
        return;
    }
    if (m_repository->text().isEmpty()) {
        m_repository->setText(QFileInfo(paths.front()).absolutePath());
    }
    for (QString& path : paths) {
        path = QDir(m_repository->text()).relativeFilePath(path);
    }
    m_files->setText(paths.join("; "));
}

} // namespace soundcheck

#include "views/parts/save_chooser.h"

#include <QMessageBox>

namespace soundcheck {

SaveChooser::SaveChooser(QWidget* parent, const QString& title, const QString& folder,
                         const QString& filter, const QString& suggestion, QString suffix)
    : QFileDialog(parent, title, folder, filter),
      m_suffix(std::move(suffix))
{
    setAcceptMode(AcceptSave);
    selectFile(suggestion);
}

QString SaveChooser::ask()
{
    QString path;
    while (path.isEmpty() && exec() == Accepted) {
        path = agreedPath();
    }
    return path;
}

void SaveChooser::askLater(const std::function<void(const QString&)>& use)
{
    connect(this, &QDialog::rejected, this, &QObject::deleteLater);
    connect(
        this, &QDialog::accepted, this,
        [this, use] {
            if (const QString path = agreedPath(); path.isEmpty()) {
                open();
            } else {
                deleteLater();
                use(path);
            }
        },
        Qt::QueuedConnection);
    open();
}

/// Nothing if she would rather choose again.
QString SaveChooser::agreedPath()
{
    QString typed = selectedFiles().value(0);
    if (QFileInfo(typed).fileName().contains('.')) {
        return typed;
    }
    const QFileInfo file(typed + '.' + m_suffix);
    if (file.exists()) {
        QMessageBox question(
            QMessageBox::Warning, windowTitle(),
            tr("%1 already exists.\nDo you want to replace it?").arg(file.fileName()),
            QMessageBox::Yes | QMessageBox::No, parentWidget());
        question.setTextFormat(Qt::PlainText);
        question.setDefaultButton(QMessageBox::No);
        if (question.exec() != QMessageBox::Yes) {
            return {};
        }
    }
    return file.filePath();
}

} // namespace soundcheck

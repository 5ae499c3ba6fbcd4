#pragma once

#include <QFileDialog>

#include <functional>

namespace soundcheck {

/// Asks where to save. A name with no suffix gets `suffix`. A desktop's own chooser
/// asks before replacing only the name that was typed, so this asks about the other.
class SaveChooser : public QFileDialog {
public:
    SaveChooser(QWidget* parent, const QString& title, const QString& folder, const QString& filter,
                const QString& suggestion, QString suffix);

    const QString& suffix() const { return m_suffix; }

    /// The path, or nothing if she cancels.
    QString ask();
    /// Returns at once, and deletes itself when she has chosen or cancelled.
    void askLater(const std::function<void(const QString&)>& use);

private:
    QString agreedPath();

    QString m_suffix;
};

} // namespace soundcheck

#pragma once

#include "model/report/document/report.h"

#include <QDialog>

class QCheckBox;
class QLineEdit;

namespace soundcheck {

/// The account of an import, to be read before its preset is added.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// Only a preset that came from files can stay linked to them.
    ImportDialog(Report account, const QString& name, bool canLink, QWidget* parent);

    QString name() const;
    bool staysLinked() const;
    /// Whether it is to be the baseline, with a copy beside it to edit.
    bool becomesBaseline() const;

private:
    QLineEdit* m_name;
    QCheckBox* m_linked;
    QCheckBox* m_baseline;
};

} // namespace soundcheck

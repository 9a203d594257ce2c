#include "ui/csv.hpp"

#include <cmath>
#include <sinew/internal/text.hpp>

namespace sinew::viewer::ui {
namespace {

constexpr std::size_t kMaxSubjects = 100;
/// Spreadsheets take a file without it to be in the system's own encoding.
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::array<std::string_view, 6> kTotals{"kinetic energy (J)",       "potential energy (J)",
                                                  "total energy (J)",         "momentum (N s)",
                                                  "angular momentum (N m s)", "deepest penetration (m)"};

/// A header starts with our own words, so no name can be read as a formula. Nor can a name start a cell of its own in a
/// spreadsheet that splits on semicolons or tabs.
std::string headerCell(std::string_view header) {
    std::string cell = ",\"";
    for (const char c : header) {
        if (c == '"') cell += '"';
        cell += c == ';' || isBlank(c) ? ' ' : c;
    }
    return cell + '"';
}

/// Calls `visit(quantity, channel)` for each column of a subject.
void forEachColumn(const Subject& subject, const auto& visit) {
    for (const Quantity quantity : kEnumValues<Quantity>) {
        if (infoOf(quantity).ofJoint != subject.isJoint) continue;
        for (std::size_t channel = 0; channel < channelCountOf(quantity); ++channel) visit(quantity, channel);
    }
}

}  // namespace

std::string labelOf(const Session& session, const Subject& subject) {
    const Document& document = session.document();
    if (subject.isJoint) return labelOf(document, document.joints.at(subject.item));
    if (document.bodies.find(subject.item) != nullptr) return labelOf(document, subject.item);
    const Entity* entity = session.stage().find(subject.bodyOn(session.stage()));
    return entity != nullptr && !entity->name.empty() ? entity->name : "Piece " + std::to_string(subject.body.index);
}

CsvTable::CsvTable(const Session& session)
    : subjects_(session.selected().all()), text_(std::string(kByteOrderMark) + "time (s)") {
    if (subjects_.size() > kMaxSubjects)
        throw Error("Select at most " + std::to_string(kMaxSubjects) +
                    " bodies and joints to export, or none for the totals.");
    for (const Stage& stage : session.playback().stages()) {
        const std::string side = stage.caption().empty() ? "" : " [" + stage.caption() + "]";
        for (const std::string_view total : subjects_.empty() ? kTotals : Words())
            text_ += headerCell(std::string(total) + side);
        for (const Subject& subject : subjects_) {
            forEachColumn(subject, [&](Quantity quantity, std::size_t channel) {
                const QuantityInfo info = infoOf(quantity);
                text_ += headerCell(std::string(info.name) + ' ' + std::string(info.channels[channel]) + " (" +
                                    std::string(info.unit) + ") of " + labelOf(session, subject) + side);
            });
        }
    }
    text_ += "\r\n";
}

void CsvTable::add(const Playback& playback) {
    const auto cell = [this](double value) { text_ += ',' + (std::isfinite(value) ? numberText(value) : ""); };
    text_ += numberText(static_cast<double>(playback.now()) / playback.rate());
    for (const Stage& stage : playback.stages()) {
        if (subjects_.empty()) {
            const debug::Totals sum = debug::totals(stage.world());
            for (const double value : {sum.kineticEnergy, sum.potentialEnergy, sum.kineticEnergy + sum.potentialEnergy,
                                       glm::length(sum.momentum), glm::length(sum.angularMomentum), sum.deepestOverlap})
                cell(value);
        }
        for (const Subject& subject : subjects_) {
            const Reading reading = readingOf(stage, subject);
            forEachColumn(subject, [&](Quantity quantity, std::size_t channel) {
                cell(reading[quantity][static_cast<int>(channel)]);
            });
        }
    }
    text_ += "\r\n";
}

}  // namespace sinew::viewer::ui

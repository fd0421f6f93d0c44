#pragma once

#include "core/data/import/source.h"
#include "core/tools/audit/audit.h"

namespace sightline {

struct FolderAudit : Ranking {
    struct File {
        Path path;
        std::string problem = {}; ///< Why it could not be audited.
        Agreement agreement = {};
        bool disputed = false;
        std::size_t claims = 0;
    };

    std::vector<File> files;
    Agreement agreement;
    TableBy<ClaimStatus, std::size_t> counts{};
    std::size_t unclaimed = 0;
};

/// Audits each file with the maps, figures and rules of `overrides`, one at a time. The best causes of the first
/// disputed matches are then tried on all.
FolderAudit auditFiles(const std::vector<Path>& files, const Source& overrides, const RunOptions& options);

} // namespace sightline

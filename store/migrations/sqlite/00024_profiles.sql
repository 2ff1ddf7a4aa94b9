-- +goose Up
CREATE TABLE profiles (
    name          TEXT PRIMARY KEY,
    description   TEXT NOT NULL,
    tosca_version TEXT NOT NULL,
    file_name     TEXT NOT NULL,
    sha256        TEXT NOT NULL,
    created_by    TEXT NOT NULL,
    created_at    TIMESTAMP NOT NULL,
    -- The file as it was uploaded. It comes last, as lists do not read it.
    content       BLOB NOT NULL
);

CREATE TABLE profile_imports (
    importer TEXT NOT NULL REFERENCES profiles (name) ON DELETE CASCADE,
    profile  TEXT NOT NULL REFERENCES profiles (name),
    PRIMARY KEY (importer, profile)
);

-- The profiles that a version imports, as its text names them: one may be uploaded only later.
CREATE TABLE template_profiles (
    version_id TEXT NOT NULL REFERENCES template_versions (id) ON DELETE CASCADE,
    profile    TEXT NOT NULL,
    PRIMARY KEY (version_id, profile)
);
CREATE INDEX template_profiles_by_profile ON template_profiles (profile);

-- +goose Up
CREATE TABLE profiles (
    name          TEXT COLLATE "C" PRIMARY KEY,
    description   TEXT COLLATE "C" NOT NULL,
    tosca_version TEXT COLLATE "C" NOT NULL,
    file_name     TEXT COLLATE "C" NOT NULL,
    sha256        TEXT COLLATE "C" NOT NULL,
    created_by    TEXT COLLATE "C" NOT NULL,
    created_at    TIMESTAMPTZ NOT NULL,
    -- The file as it was uploaded. It comes last, as lists do not read it.
    content       BYTEA NOT NULL
);

CREATE TABLE profile_imports (
    importer TEXT COLLATE "C" NOT NULL REFERENCES profiles (name) ON DELETE CASCADE,
    profile  TEXT COLLATE "C" NOT NULL REFERENCES profiles (name),
    PRIMARY KEY (importer, profile)
);

-- The profiles that a version imports, as its text names them: one may be uploaded only later.
CREATE TABLE template_profiles (
    version_id TEXT COLLATE "C" NOT NULL REFERENCES template_versions (id) ON DELETE CASCADE,
    profile    TEXT COLLATE "C" NOT NULL,
    PRIMARY KEY (version_id, profile)
);
CREATE INDEX template_profiles_by_profile ON template_profiles (profile);

import pytest


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Work in an empty folder. The function saves a file there and returns its name."""
    monkeypatch.chdir(tmp_path)

    def write_file(content, name="house.yaml"):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    return write_file

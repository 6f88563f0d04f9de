import pytest

from tests.batch.samples import page


@pytest.mark.parametrize("path", ["zip://a.html::p.zip", "simplecache::file:///a.html"])
def test_a_chained_path_is_refused_by_name(batch, path):
    assert "chained paths" in batch(path, code=2)


def test_a_parquet_shard_that_lacks_only_a_nested_field_is_widened(tmp_path, out, batch):
    pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    (pages := tmp_path / "pages").mkdir()
    (pages / "1.html").write_text(page(1), "utf-8")
    batch(pages, "--format", "parquet")
    whole = pq.read_table(shard := out / "part-000000.parquet")
    images = pa.array([[{"url": "u", "caption": "c"}]])
    pq.write_table(whole.set_column(whole.column_names.index("images"), "images", images), shard)
    (pages / "2.html").write_text(page(2), "utf-8")
    batch(pages, "--format", "parquet")
    table = pq.read_table(out)
    assert (table.schema, len(table)) == (whole.schema, 2)
    assert table["images"][0].as_py() == [{"url": "u", "alt": None, "caption": "c"}]

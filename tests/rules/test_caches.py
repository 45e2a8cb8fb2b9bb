from rules.common.caches import sized_cache


def test_a_sized_cache_hashes_what_it_is_asked_once_even_to_store_it_or_drop_it():
    hashed = []

    class Picker:
        def __hash__(self):
            hashed.append(self)
            return id(self)

    drawn = sized_cache(1, lambda *_: 1)(lambda picker: [picker])
    first, second = Picker(), Picker()
    assert drawn(first) is drawn(first)
    assert drawn(second) == [second]
    assert hashed == [first, first, second]

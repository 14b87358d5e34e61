use proptest::prelude::*;
use tumblebox_experiment::quantity::{Misread, read};

#[test]
fn numbers_are_read_however_they_are_written() {
    for (text, value) in [
        ("9,81", 9.81),
        ("0,245", 0.245),
        ("6.000", 6.0),
        ("1234,567", 1234.567),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1,000,000", 1e6),
        ("12 500", 12_500.0),
        ("1’000", 1000.0),
        (".5", 0.5),
        ("+5.", 5.0),
        ("−0.1", -0.1),
        ("– 2", -2.0),
        ("1E−3", 0.001),
        ("1 / 240", 1.0 / 240.0),
        (" „3“ ", 3.0),
    ] {
        assert_eq!(
            read(text).map(|read| (read.value, read.unit)),
            Ok((value, None)),
            "{text}"
        );
    }
}

#[test]
fn units_are_converted_to_si() {
    for (text, value, unit) in [
        ("9.81 m/s²", 9.81, "m/s²"),
        ("9,81 M/S^2", 9.81, "m/s²"),
        ("9.81 m·s⁻²", 9.81, "m/s²"),
        ("2kg", 2.0, "kg"),
        ("250 g", 0.25, "kg"),
        ("90°", std::f32::consts::FRAC_PI_2, "rad"),
        ("36 km/h", 10.0, "m/s"),
        ("1/240 s", 1.0 / 240.0, "s"),
        ("5 1/s", 5.0, "1/s"),
        ("0.5/s", 0.5, "1/s"),
        ("2 N·s/m", 2.0, "N s/m"),
        ("50 %", 0.5, ""),
    ] {
        assert_eq!(
            read(text).map(|read| (read.value, read.unit)),
            Ok((value, Some(unit))),
            "{text}"
        );
    }
}

#[test]
fn what_is_unclear_is_never_guessed() {
    for text in ["6,000", "-9,810 m", "1/6,000"] {
        assert_eq!(read(text), Err(Misread::Ambiguous), "{text}");
    }
    for text in [
        "", "-", ".", "nan", "inf", "1e39", "1/0", "1,2,3", "1.2.3", "--1", "1234 567",
    ] {
        assert_eq!(read(text), Err(Misread::NotANumber), "{text}");
    }
    for text in ["2 feet", "2 3", "1 1/2", "2e"] {
        assert!(matches!(read(text), Err(Misread::UnknownUnit(_))), "{text}");
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn a_printed_number_reads_back_to_the_same_bits(value in any::<f32>()) {
        let read = read(&value.to_string()).unwrap().value;
        prop_assert_eq!(read.to_bits(), (value + 0.0).to_bits());
    }

    #[test]
    fn any_text_gives_a_finite_number_or_a_reason(text in "[-−+0-9.,e/ ’°mks²“]{0,12}") {
        prop_assert!(read(&text).map_or(true, |read| read.value.is_finite()));
    }
}

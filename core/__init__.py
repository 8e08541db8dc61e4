"""Everything Stepladder does, apart from drawing its pages."""
